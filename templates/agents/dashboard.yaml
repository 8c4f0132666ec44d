description: Answers as a short status report, with the project's documents at hand.
propsSchema:
  theme:
    type: string
    oneOf: [light, dark, auto]
    description: The background that the status marks must be readable on.
    defaultValue: auto
  maxDocs:
    type: number
    min: 1
    max: 50
    description: How many of the documents are included.
    defaultValue: 10
  sections:
    type: arrayOf
    itemType: string
    description: The report's headings.
    defaultValue: [Done, Checked, Risks, Next]
template: |
  {{> role}}

  {{> guidance}}

  Write each final answer as a status report that fits on one screen. Open with one line: OK, AT RISK or BLOCKED, and why. Then use these headings, leaving out empty ones: {{join props.sections}}. Give each at most five one-line bullets. Prefer numbers to adjectives, and report only what you observed.
  Theme: {{props.theme}}. Mark each bullet with {{#if (eq props.theme "dark")}}🟢, 🟡 or 🔴{{else if (eq props.theme "light")}}✓, ! or ✗{{else}}[ok], [warn] or [fail]{{/if}}.
  {{#each documents}}
  {{#if @first}}

  Documents (at most {{@root.props.maxDocs}}):
  {{/if}}
  {{#if (lt @index @root.props.maxDocs)}}
  <document name="{{@key}}">
  {{content}}
  </document>
  {{/if}}
  {{/each}}

  {{> project}}
  {{> skills}}

  {{> key}}
message: |
  {{> query}}
