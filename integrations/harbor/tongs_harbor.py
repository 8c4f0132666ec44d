"""Runs tongs as an agent of Harbor. See docs/evaluation.md."""

import shlex
from pathlib import Path
from typing import Annotated, cast, override

from harbor.agents.agent_auth_resolution import ModelConnectionSpec
from harbor.agents.capabilities import AgentCapabilities
from harbor.agents.installed.base import BaseInstalledAgent, with_prompt_template
from harbor.agents.installed.node_install import nvm_node_install_snippet
from harbor.agents.options import Cli, InstalledAgentOptions
from harbor.environments.base import BaseEnvironment
from harbor.models.agent.context import AgentContext
from harbor.models.trajectories import Trajectory
from pydantic import Field, FilePath

FOLDER = "/installed-agent"
# By its full path, so that the task's own Node, or the lack of one, stays as it is.
TONGS = f"TONGS_HOME={FOLDER}/home {FOLDER}/node {FOLDER}/lib/node_modules/tongs/dist/tongs.cjs"
HAS_NODE = "node -e 'const [a, b] = process.versions.node.split(`.`); process.exit(+(a * 1000 + +b < 20020))' && npm -v"


class TongsOptions(InstalledAgentOptions):
    package: FilePath = Field(description="The tarball that `npm pack` makes.")
    reasoning_effort: Annotated[str | None, Cli("--effort")] = None
    max_turns: Annotated[int | None, Cli("--max-turns")] = None
    max_budget_usd: Annotated[float | None, Cli("--max-budget-usd")] = None


class Tongs(BaseInstalledAgent):
    capabilities = AgentCapabilities(atif=True, base_url=True, reasoning_effort=True)
    options_model = TongsOptions
    MODEL_CONNECTION = ModelConnectionSpec(
        api_key_destination_names={"gemini": "GEMINI_API_KEY", "azure": "AZURE_OPENAI_API_KEY"},
        base_url_destination_names={
            "anthropic": "ANTHROPIC_BASE_URL",
            "openai": "OPENAI_BASE_URL",
            "gemini": "GOOGLE_GEMINI_BASE_URL",
            "azure": "AZURE_OPENAI_ENDPOINT",
            **{name: f"{name.upper()}_BASE_URL" for name in ("groq", "openrouter", "deepseek", "mistral", "xai")},
        },
    )

    @staticmethod
    @override
    def name() -> str:
        return "tongs"

    @override
    def get_version_command(self) -> str:
        return f"{TONGS} --version"

    @override
    async def install(self, environment: BaseEnvironment) -> None:
        await environment.upload_file(cast(TongsOptions, self.options).package, f"{FOLDER}/tongs.tgz")
        await self.exec_as_root(environment, f"chmod -R a+rwX {FOLDER}")
        node = "true"
        if (await environment.exec(HAS_NODE)).return_code:
            await self.ensure_system_dependencies(environment, ("curl",))
            node = f"export NVM_DIR={FOLDER}/.nvm HOME={FOLDER} && mkdir -p $NVM_DIR && {nvm_node_install_snippet()}"
        await self.exec_as_agent(
            environment,
            f"{node} && npm install --global --ignore-scripts --no-audit --prefix {FOLDER} {FOLDER}/tongs.tgz"
            f' && ln -s "$(node -p process.execPath)" {FOLDER}/node',
        )

    @override
    @with_prompt_template
    async def run(self, instruction: str, environment: BaseEnvironment, context: AgentContext) -> None:
        if not self.model_name:
            raise ValueError("Name a model, as in --model anthropic/claude-sonnet-5-6.")
        logs = self.environment_logs_dir
        # The container is the sandbox, and the verifier may need a server that the agent started.
        flags = f"--permission-mode bypassPermissions --keep-tasks --output-format stream-json {self.build_cli_flags()}"
        try:
            await self.exec_as_agent(
                environment,
                f"{TONGS} --model {shlex.quote(self.model_name)} {flags} -p -- {shlex.quote(instruction)}"
                f" </dev/null | tee {logs}/tongs.jsonl",
                env=dict(self.model_connection.env),
            )
        finally:
            await environment.exec(
                f"{TONGS} export --format atif >{logs}/part && mv {logs}/part {logs}/trajectory.json"
            )

    @override
    def convert_trajectory(self, logs_dir: Path) -> Trajectory | None:
        path = logs_dir / "trajectory.json"
        return Trajectory.model_validate_json(path.read_bytes()) if path.exists() else None

    @override
    def populate_context_post_run(self, context: AgentContext) -> None:
        trajectory = self.convert_trajectory(self.logs_dir)
        if trajectory and (totals := trajectory.final_metrics):
            context.n_input_tokens = totals.total_prompt_tokens
            context.n_cache_tokens = totals.total_cached_tokens
            context.n_output_tokens = totals.total_completion_tokens
            context.cost_usd = totals.total_cost_usd
