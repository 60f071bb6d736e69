"""Every language on its real toolchain, and the settings that choose one."""

import shutil

import pytest
from click.testing import CliRunner

from harness._cli.doctor import doctor
from harness._model.errors import HarnessError, MissingToolchain
from harness._model.verdicts import Verdict
from harness._run.toolchains import Toolchains, build

# Each prints 6 divided by its input, after a deep recursion, and fails on its last line for 0.
DIVIDERS = {
    "a.pypy": """
        import sys; sys.setrecursionlimit(10**6)
        def dive(n): return n and dive(n - 1) + 1
        dive(50000)
        print(6 // int(input()))""",
    "a.js": """
        const n = +require('fs').readFileSync('/dev/stdin', 'utf8');
        const dive = k => k && dive(k - 1) + 1;
        dive(200000);
        console.log(String(6n / BigInt(n)));""",
    "a.rs": """
        fn main() { let mut line = String::new();
            std::io::stdin().read_line(&mut line).unwrap();
            println!("{}", 6 / line.trim().parse::<i32>().unwrap()); }""",
    "a.go": """
        package main
        import "fmt"
        func main() { var n int; fmt.Scan(&n); fmt.Println(6 / n) }""",
    "a.kt": """
        var calls = 0
        fun dive(n: Int): Int = if (n == 0) 0 else dive(n - 1) + 1
        fun main() { dive(200000); println(6 / readln().toInt() + calls++); System.exit(0) }""",
}


@pytest.mark.parametrize("name", DIVIDERS)
@pytest.mark.slow
def test_language(program, agree, name):
    built = program(name, DIVIDERS[name])
    first, second, crash = agree(built, "2\n", "3\n", "0\n", warm=name not in ("a.mjs", "a.go"))
    assert (first.output, second.output) == ("3\n", "2\n")
    assert crash.verdict is Verdict.RE
    assert f"{name}:{len(built.source.splitlines())}" in crash.message
    assert "zero" in crash.message.lower()


def test_any_executable(tmp_path, start):
    script = tmp_path / "my solver"
    script.write_text('#!/bin/sh\nread line\necho "$line $1"\n')
    script.chmod(0o755)
    built = build(script)
    assert built.source == ""
    assert start(built).run("hello\n", ["$HOME"]).output == "hello $HOME\n"


def test_an_executable_that_cannot_start_gets_no_verdict(tmp_path, limits):
    path = tmp_path / "a.exe"
    path.write_bytes(b"MZ\0\0")
    path.chmod(0o755)
    with build(path).runner(limits) as runner, pytest.raises(HarnessError, match="cannot start"):
        runner.run("")


def settings(**languages):
    return Toolchains.from_table({"languages": languages, "other": 1})


def test_flags_and_dialects(program, agree):
    source = "int puts(const char *);\nint main() { puts(WORD); }"
    built = program("a.c", source, settings(c={"flags": ['-DWORD="set"']}))
    assert agree(built, "")[0].output == "set\n"
    assert program("a.py", "pass", settings(python={"dialect": "pypy3"})).language.name == "PyPy"


@pytest.mark.parametrize(
    ("languages", "words"),
    [
        ([], "must be a table"),
        ({"cobol": {}}, "choose from python"),
        ({"cpp": "clang++"}, "must be a table"),
        ({"cpp": {"flag": []}}, "choose from compiler, flags"),
        ({"cpp": {"flags": "-O3"}}, "list of strings"),
        ({"cpp": {"compiler": ""}}, "must be a string"),
        ({"cpp": {"dialect": "java"}}, "cpp20"),
        ({"python": {"compiler": "cython"}}, "choose from runtime"),
    ],
)
def test_bad_settings(languages, words):
    with pytest.raises(HarnessError, match=words):
        Toolchains.from_table({"languages": languages})


def test_a_missing_compiler_says_what_to_install(tmp_path):
    (tmp_path / "a.cpp").touch()
    with pytest.raises(MissingToolchain, match=r"needs no-such-compiler.*apt install g"):
        build(tmp_path / "a.cpp", settings(cpp={"compiler": "no-such-compiler"}))
    with pytest.raises(MissingToolchain, match="csharp is not supported"):
        build(tmp_path / "a.cpp", language="csharp")


def test_a_compiler_that_cannot_start_is_no_compile_error(tmp_path):
    (tmp_path / "a.c").write_text("int main() {}")
    (compiler := tmp_path / "cc").write_text("#!/bin/sh\nexec /no/such/gcc\n")
    compiler.chmod(0o755)
    with pytest.raises(HarnessError, match="could not do its work"):
        build(tmp_path / "a.c", settings(c={"compiler": str(compiler)}))


def test_without_sanitizers_or_static_libraries(program, agree, tmp_path):
    compiler = tmp_path / "cc"
    compiler.write_text(
        '#!/bin/sh\ncase "$*" in *-fsanitize*|*-static*) echo "cannot find it"; exit 1;; esac\n'
        'exec gcc "$@"\n'
    )
    compiler.chmod(0o755)
    built = program("a.c", "int main() {}", settings(c={"compiler": str(compiler)}), sanitize=True)
    assert not built.sanitized
    assert "without sanitizers" in built.warnings[0]
    assert agree(built, "")[0].verdict is Verdict.OK


def test_doctor(tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").write_text(
        f'[tool.harness.languages.go]\ncompiler = "{shutil.which("false")}"\n'
    )
    monkeypatch.setenv("PATH", str(tmp_path))
    result = CliRunner().invoke(doctor, ["--workspace", str(tmp_path)])
    assert result.exit_code == 0
    states = {tuple(line.split()[:2]) for line in result.stdout.splitlines()}
    assert {("Python", "warm"), ("Rust", "missing"), ("Go", "broken")} <= states
    assert "rustup.rs" in result.stdout
