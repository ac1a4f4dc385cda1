#!/bin/sh
# The installer of Bitpress. CPack fills in its version and length, and appends the archive.
set -eu

version='@CPACK_PACKAGE_VERSION@'
first_line_of_archive='###CPACK_HEADER_LENGTH###'
prefix=${HOME:-}/.local/opt/bitpress
unattended=false
desktop=true

usage() {
    cat <<TEXT
Installs Bitpress $version, or replaces an older one. It needs no network and no root.

  -p DIR        where to install (default: ~/.local/opt/bitpress)
  -b            ask nothing
  --no-desktop  add no menu entry, file associations or links under ~/.local
  -h            show this
TEXT
}

fail() {
    printf 'error: %s\n' "$*" >&2
    exit 2
}

read_options() {
    while [ $# -gt 0 ]; do
        case $1 in
        -p)
            [ -n "${2:-}" ] || fail "-p needs a folder."
            prefix=$2
            shift
            ;;
        -b) unattended=true ;;
        --no-desktop) desktop=false ;;
        -h | --help) usage && exit ;;
        *) fail "There is no option $1. See sh $0 -h." ;;
        esac
        shift
    done
}

check_system() {
    [ "$(uname -sm)" = "Linux x86_64" ] || fail "This Bitpress is for Linux on x86-64."
    libc=$(getconf GNU_LIBC_VERSION 2>/dev/null) || libc="another C library"
    case $libc in
    "glibc 2.3"[4-9]* | "glibc 2."[4-9][0-9]* | "glibc "[3-9]*) ;;
    *) fail "Bitpress needs glibc 2.34 or later, and this system has $libc. Use a newer one." ;;
    esac
}

ask() {
    cat <<'TEXT'
@CPACK_RESOURCE_FILE_LICENSE_CONTENT@
TEXT
    printf 'Press Enter to install Bitpress %s in %s, or type another folder: ' "$version" "$prefix"
    read -r answer || fail "There is nobody to ask. Add -b to install without questions."
    case $answer in
    "") ;;
    \~/*) prefix=$HOME/${answer#??} ;;
    *) prefix=$answer ;;
    esac
}

# The path is written into libraries, XML, Python and a desktop entry, which each escape otherwise.
check_prefix() {
    prefix=$(realpath -m -- "$prefix")
    case $prefix in
    *[\"\'\`\$\\%\&\<\>:=[:cntrl:]]*)
        fail "The folder's path may hold none of \" ' \` \$ \\ % & < > : =. Choose another with -p."
        ;;
    esac
    [ "$(printf %s "$prefix" | wc -c)" -le 200 ] ||
        fail "The folder's path is longer than 200 bytes. Choose another with -p."
    [ ! -e "$prefix/lib/bitpress" ] || [ -f "$prefix/lib/bitpress/installed-files" ] ||
        fail "$prefix holds a Bitpress that this installer did not put there. Remove it, or use -p."
    found=$prefix
    until [ -e "$found" ]; do
        found=$(dirname "$found")
    done
    { mkdir -p "$prefix" && [ -w "$prefix" ]; } ||
        fail "Cannot write to $prefix. Choose another folder with -p."
}

read_options "$@"
check_system
$unattended || ask
check_prefix

# An older Bitpress stays whole until the new one is unpacked.
unpacked=$prefix/.bitpress-installing
trap 'rm -rf "$unpacked"' EXIT
trap 'exit 130' HUP INT TERM
rm -rf "$unpacked"
mkdir "$unpacked"
echo "Unpacking Bitpress $version"
tail -n "+$first_line_of_archive" "$0" | tar -xzf - --no-same-owner -C "$unpacked" ||
    fail "Unpacking failed. Check that $prefix has 2 GB free, and this file against SHA256SUMS."
sh "$unpacked/lib/bitpress/set-up" "$unpacked" "$prefix" "$desktop" "$found"
exit 0
