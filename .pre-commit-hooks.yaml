- id: mirror-audit
  name: mirror-audit
  description: Check game logs for missed and wrongful mirror forfeits
  entry: mirror-audit check --allow-empty
  language: rust
  files: (?i)\.(jsonl|ndjson|pgn|sgfs?)([.-][0-9._-]+)?(\.(gz|zst|bz2|xz))?$
  require_serial: true
