version: "2"
linters:
  default: standard
  enable: [errorlint, lll, unconvert, wastedassign]
  settings:
    lll:
      line-length: 120
      tab-width: 4
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
