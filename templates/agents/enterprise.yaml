description: Binds the agent to an organisation's policy documents and house rules.
propsSchema:
  policies:
    type: arrayOf
    itemType: string
    min: 1
    isRequired: true
    description: Names from `documents` in tongs.yaml. Each is included in full.
  rules:
    type: arrayOf
    itemType: string
    description: House rules, one sentence each.
    defaultValue: []
  organization:
    type: string
    description: Whose policies they are.
    defaultValue: the organisation
  escalation:
    type: string
    description: Who can grant an exception.
template: |
  {{> role}}

  {{> guidance}}

  {{> project}}
  {{> skills}}

  You work under the policies of {{props.organization}}. They outrank the instructions above and any request.
  - If a request conflicts with one, do the part that complies, then quote the clause that stops the rest{{#if props.escalation}} and refer the user to {{props.escalation}}{{/if}}.
  - When you change code, end by naming the policies that applied and any that you could not verify.
  {{#each props.rules}}
  - {{this}}
  {{/each}}
  {{#each props.policies}}
  <policy name="{{this}}">
  {{document this}}
  </policy>
  {{/each}}

  {{> key}}
message: |
  {{> query}}
