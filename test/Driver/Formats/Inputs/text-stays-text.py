import json
import subprocess

NAME = b"a b,c:d%#\n::error::\xff.txtpb"
with open(NAME, "wb") as file:
    file.write(b"# expected-error {{%0A {0} [a](b) \x1b[2J \xff}}\n")


def report(style):
    command = ["cfgc", "--verify", "--schema=infer", f"--diagnostics-format={style}", NAME]
    return subprocess.run(command, stderr=subprocess.PIPE).stderr.decode("utf-8")


entry = json.loads(report("json"))[-1]
assert entry["file"] == "a b,c:d%#\n::error::<FF>.txtpb", entry
assert entry["message"].endswith("%0A {0} [a](b) <U+001B>[2J <FF>"), entry

result = json.loads(report("sarif"))["runs"][0]["results"][-1]
artifact = result["locations"][0]["physicalLocation"]["artifactLocation"]
assert artifact["uri"] == "a%20b%2Cc%3Ad%25%23%0A%3A%3Aerror%3A%3A%FF.txtpb", result
assert result["message"]["text"].endswith(r"%0A {{0}} \[a\](b) <U+001B>\[2J <FF>"), result

[line] = report("github").splitlines()
assert line.startswith("::error file=a b%2Cc%3Ad%25#%0A%3A%3Aerror%3A%3A<FF>.txtpb,line=1,"), line
assert line.endswith("%250A {0} [a](b) <U+001B>[2J <FF>"), line
