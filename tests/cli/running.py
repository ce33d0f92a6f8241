"""Running `linreg-xl` within the test's own process."""

import json

from click.testing import CliRunner

from linreg_xl.cli import main


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def report(path, *options):
    """The JSON of a report, which is written beside its data."""
    result = run("report", path, "--json", "--force", "-o", path.with_name("report.xlsx"), *options)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def refusal(path, *options):
    """The one message with which a report is refused."""
    target = path.with_name("refused.xlsx")
    result = run("report", path, "-o", target, *options)
    assert result.exit_code != 0 and not target.exists()
    assert "unexpectedly" not in result.stderr and not result.stdout
    return result.stderr
