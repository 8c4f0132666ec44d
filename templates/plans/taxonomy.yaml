# How requests are classified and planned. A project replaces any top-level key in .tongs/plans.yaml.

# Below this confidence, tongs asks up to three questions before it plans.
clarify_below: 0.6

entities: [file, symbol, issue]

# domain: { category: [examples of subcategories] }
domains:
  analysis:
    review: [correctness, security, performance]
    diagnosis: [failing_test, crash, regression]
    survey: [architecture, dependencies, coverage]
  content:
    feature: [api, interface, integration]
    fix: [bug, vulnerability]
    refactor: [rename, extract, migration]
    tests: [unit, end_to_end]
    docs: [reference, guide]
  operation:
    upgrade: [dependency, toolchain]
    build: [ci, packaging]
    release: [version, changelog]
  inquiry:
    explain: [how_it_works, how_to]

# layer: the agent that does its steps: data, insight, content, ops, or any that `tongs agents` lists
layers:
  data: data
  insight: insight
  content: content
  ops: ops

# What one step of each size is expected to take.
sizes:
  small: { seconds: 30, input: 8000, cached: 20000, output: 1000 }
  medium: { seconds: 120, input: 25000, cached: 150000, output: 5000 }
  large: { seconds: 420, input: 70000, cached: 900000, output: 18000 }

# Starting points for the planner, by DOMAIN.CATEGORY or by DOMAIN.
templates:
  - intent: analysis
    todos:
      - { title: Gather the code and facts in question, layer: data, priority: 10 }
      - {
          title: Analyse one aspect (a step for each),
          layer: insight,
          depends_on: [Gather the code and facts in question],
        }
  - intent: analysis.diagnosis
    todos:
      - { title: Reproduce the fault, layer: ops, priority: 10 }
      - { title: Read the recent history of the code involved, layer: data }
      - {
          title: Find the cause,
          layer: insight,
          depends_on: [Reproduce the fault, Read the recent history of the code involved],
        }
  - intent: content
    todos:
      - { title: Change what the other parts share, layer: content, priority: 10 }
      - {
          title: Change one part and its tests (a step for each),
          layer: content,
          depends_on: [Change what the other parts share],
        }
      - { title: Run the whole suite, layer: ops, depends_on: [Change one part and its tests (a step for each)] }
  - intent: content.fix
    todos:
      - { title: Find the cause, layer: insight, priority: 10 }
      - { title: Add a failing test and fix the cause, layer: content, depends_on: [Find the cause] }
      - { title: Run the whole suite, layer: ops, depends_on: [Add a failing test and fix the cause] }
  - intent: content.docs
    todos:
      - { title: Gather what the code really does, layer: data, priority: 10 }
      - { title: Write one page (a step for each), layer: content, depends_on: [Gather what the code really does] }
  - intent: operation
    todos:
      - { title: Record the present state, layer: data, priority: 10 }
      - { title: Carry out the operation, layer: ops, depends_on: [Record the present state] }
      - { title: Mend what it broke, layer: content, depends_on: [Carry out the operation] }
  - intent: inquiry
    todos:
      - { title: Find the answer in the code, layer: insight }
