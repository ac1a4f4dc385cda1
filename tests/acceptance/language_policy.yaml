# @package _global_
# VersatIL's deterministic policy, which also reads an instruction.
defaults:
  - /end_to_end_training_runs/synthetic/bcat_conditional
  - /policy/encoding_pipeline/encoder/language@policy.encoding_pipeline.encoders.instruction
  - _self_

task:
  dataset_schema:
    _target_: worded_schema.WordedSchema
    metadata:
      observations:
        language_instruction: &instruction
          _target_: versatil.data.metadata.ObservationMetadata
          raw_data_column_keys: [language]
          dtype: str
          dimension: 1
          is_numerical: false
          needs_normalization: false
  observation_space:
    observations_metadata:
      language_instruction: *instruction
  dataloader:
    tokenization:
      tokenize_observations: true
      observation_tokenizer:
        tokenizer_model: &language_model sentence-transformers/all-MiniLM-L6-v2
        observation_keys: [language_instruction]
        max_token_len: 16

policy:
  encoding_pipeline:
    encoders:
      instruction:
        model_name: *language_model
        pretrained: true
        frozen: true
        max_token_len: 16
        pooling_method: none
        use_embeddings_only: true
  decoder:
    input_keys: [left_rgb, instruction_language]
