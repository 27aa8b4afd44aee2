version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    gocritic:
      disabled-checks: [captLocal] # L is gopher-lua's name for a state
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
