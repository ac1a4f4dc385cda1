"""VersatIL's synthetic data, allowed to hold an instruction. Runs in VersatIL's environment."""

from versatil.data.raw.schemas.custom.synthetic import SyntheticSchema


class WordedSchema(SyntheticSchema):
    @staticmethod
    def _validate_metadata(metadata):
        """The original refuses every key that it does not generate."""

    def get_callbacks(self, experiment_config):
        """The original's rollouts give the policy no instruction."""
        return []
