description: The agent's own prompt and the project's instructions, for small models and narrow jobs.
template: |
  {{> role}}

  {{> project}}

  {{> key}}
message: |
  {{> query}}
