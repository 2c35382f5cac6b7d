"""Edits one file after another, and watches what a build of a generated header redoes."""

import os
import subprocess
import sys
from pathlib import Path

generator, prefix, compiler = sys.argv[1:]
SOURCE, BUILD = Path("the source"), Path("the build")
FILES = {
    "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.21)
        project(demo LANGUAGES CXX)
        add_subdirectory(configs)
        add_executable(main main.cpp)
        target_link_libraries(main PRIVATE prod-config)
    """,
    "main.cpp": """
        #include "app/prod.h"
        int main() { return app::prod_config.a + app::prod_config.b + app::prod_config.part->c; }
    """,
    "configs/CMakeLists.txt": """
        find_package(cfgc CONFIG REQUIRED)
        cfgc_add_header(prod-config INPUT prod.txtpb OVERLAY "an overlay.txtpb"
          OUTPUT app/prod.h NAMESPACE app)
    """,
    "configs/prod.txtpb": "# proto-file: protos/root.proto\n# proto-message: Root\na: 1\n",
    "configs/an overlay.txtpb": "b: 10",
    "configs/protos/root.proto": """
        syntax = "proto2";
        import "protos/a part.proto";
        message Root { optional int32 a = 1; optional int32 b = 2; optional Part part = 3; }
    """,
    "configs/protos/a part.proto": """
        syntax = "proto2";
        message Part { optional int32 c = 1 [default = 100]; }
    """,
}


def build():
    return subprocess.run(
        ["cmake", "--build", BUILD], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


def expect(total, generates, compiles):
    result = build()
    redone = ("with cfgc" in result.stdout, "Building CXX" in result.stdout)
    assert result.returncode == 0 and redone == (generates, compiles), result.stdout
    assert subprocess.call([BUILD / "main"]) == total


def edit(name, old, new):
    path = SOURCE / "configs" / name
    path.write_text(path.read_text().replace(old, new))


for name, text in FILES.items():
    (SOURCE / name).parent.mkdir(parents=True, exist_ok=True)
    (SOURCE / name).write_text(text)
options = [f"-DCMAKE_PREFIX_PATH={prefix}", f"-DCMAKE_CXX_COMPILER={compiler}"]
subprocess.run(["cmake", "-G", generator, "-S", SOURCE, "-B", BUILD, *options], check=True)

expect(111, generates=True, compiles=True)
expect(111, generates=False, compiles=False)
edit("prod.txtpb", "a: 1", "a: 2")
expect(112, generates=True, compiles=True)
edit("an overlay.txtpb", "10", "20")
expect(122, generates=True, compiles=True)
edit("protos/a part.proto", "100", "200")
expect(222, generates=True, compiles=True)
os.remove(next(BUILD.rglob("prod.h")))
expect(222, generates=True, compiles=True)
edit("prod.txtpb", "a: 2", "a: 2 # no value changes")
expect(222, generates=True, compiles=False)

edit("prod.txtpb", "a: 2", "typo: 2")
failure = build()
assert failure.returncode and "configs/prod.txtpb:3:1: error:" in failure.stdout, failure.stdout
