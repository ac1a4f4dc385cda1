# The server that the tests of --device start on loopback. The product uses the user's own ssh.
name: bitpress-tests
channels:
  - conda-forge
  - nodefaults
dependencies:
  - openssh=10.5p1
  - nss_wrapper=1.1  # gives sshd an account without changing the machine's
