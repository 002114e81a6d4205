version: "2"

linters:
  default: standard
  enable:
    - errorlint
    - gocognit
    - gocritic
    - misspell
    - modernize
    - nilerr
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    errcheck:
      exclude-functions:
        # Messages to the user; there is nowhere else to report their failure.
        - fmt.Fprintf
        - fmt.Fprintln
    gocognit:
      min-complexity: 30
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: error-strings
        - name: indent-error-flow
        - name: receiver-naming
        - name: redefines-builtin-id
        - name: unused-parameter
        - name: var-naming

formatters:
  enable:
    - goimports
  settings:
    goimports:
      local-prefixes: [github.com/passerby-sim/passerby]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
