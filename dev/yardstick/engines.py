"""How to run one class file on either engine: Apache Spark 4.3.0 from Maven, or Firesteel."""

import hashlib
import os
import re
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "firesteel-peer"
ROOT = HERE.parent.parent
SCALA_COMPILER = "org.scala-lang:scala-compiler:2.13.18"

SPARK_JVM_FLAGS = [
    f"--add-opens=java.base/{package}=ALL-UNNAMED"
    for package in (
        "java.lang java.lang.invoke java.lang.reflect java.io java.net java.nio java.util "
        "java.util.concurrent java.util.concurrent.atomic jdk.internal.ref sun.nio.ch "
        "sun.nio.cs sun.security.action sun.util.calendar"
    ).split()
] + ["-Dio.netty.tryReflectionSetAccessible=true"]


@dataclass(frozen=True)
class Engine:
    home: Path
    jvm_flags: tuple[str, ...]

    def command(self, app: Path, main: str, args: list[str], conf: dict[str, str], heap: str = "2g",
                libraries: Path | None = None) -> list[str]:
        """The engine's jars come first. Spark's local executors do not inherit the class path, so they are told."""
        settings = {"spark.jars": str(app), **conf}
        if libraries and self.home.name.startswith("spark"):
            settings["spark.executor.extraClassPath"] = f"{self.home}/jars/*:{libraries}/*"
        properties = [f"-D{key}={value}" for key, value in settings.items()]
        classpath = f"{self.home}/jars/*:{app}" + (f":{libraries}/*" if libraries else "")
        return ["java", f"-Xmx{heap}", *self.jvm_flags, *properties, "-cp", classpath, main, *args]

    def environment(self) -> dict[str, str]:
        own = {"SPARK_HOME": str(self.home), "SPARK_SCALA_VERSION": "2.13", "SPARK_LOCAL_IP": "127.0.0.1"}
        return {**os.environ, **own}

    def run(self, command: list[str], seconds: float, cwd: Path | None = None) -> subprocess.CompletedProcess[str]:
        """Runs in a process group of its own, which is ended whole if it outlasts `seconds`."""
        with subprocess.Popen(command, env=self.environment(), cwd=cwd, text=True, errors="replace",
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True) as child:
            try:
                out, err = child.communicate(timeout=seconds)
            except subprocess.TimeoutExpired:
                os.killpg(child.pid, signal.SIGKILL)
                out, err = child.communicate()
                err += f"\nno answer in {seconds} s"
        return subprocess.CompletedProcess(command, child.returncode, out, err)


def spark() -> Engine:
    home = CACHE / "spark-4.3.0"
    if not (home / "RELEASE").exists():
        subprocess.run(["mvn", "-B", "-q", "-f", HERE / "spark-pom.xml", "dependency:copy-dependencies",
                        "-DincludeScope=runtime", f"-DoutputDirectory={home}/jars",
                        f"-DmarkersDirectory={home}/markers"], check=True, stdout=sys.stderr)
        (home / "RELEASE").touch()
    return Engine(home, tuple(SPARK_JVM_FLAGS))


def firesteel() -> Engine:
    """Builds the distribution, so that the figures are those of the checkout as it is now."""
    subprocess.run(["mvn", "-B", "-q", "-DskipTests", "-Dmaven.test.skip", "-pl", "launcher", "-am", "package"],
                   cwd=ROOT, check=True, stdout=sys.stderr)
    return Engine(ROOT / "launcher/target/firesteel", ())


def maven_jars(*coordinates: str) -> Path:
    """Returns a folder with each group:artifact:version and all that it depends on, but for Hadoop."""
    folder = CACHE / ("jars-" + hashlib.sha256(" ".join(coordinates).encode()).hexdigest()[:16])
    if not (folder / "done").exists():
        folder.mkdir(parents=True, exist_ok=True)
        entry = ("<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version><exclusions><exclusion>"
                 "<groupId>org.apache.hadoop</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>")
        (folder / "pom.xml").write_text(
            "<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId><version>1</version>"
            f"<dependencies>{''.join(entry.format(*each.split(':')) for each in coordinates)}</dependencies></project>")
        subprocess.run(["mvn", "-B", "-q", "-f", folder / "pom.xml", "dependency:copy-dependencies",
                        "-DincludeScope=runtime", f"-DoutputDirectory={folder}"], check=True, stdout=sys.stderr)
        (folder / "done").touch()
    return folder


def header(source: Path, name: str) -> list[str]:
    """The words of a line such as `// libraries: a b` in a source file."""
    line = re.search(rf"^// {name}: (.*)", source.read_text(), re.MULTILINE)
    return line[1].split() if line else []


def libraries_of(source: Path) -> Path | None:
    coordinates = header(source, "libraries")
    return maven_jars(*coordinates) if coordinates else None


def compile_against_spark(source: Path) -> Path:
    """Returns a jar of one Java or Scala file, or of a folder's Java files that need no libraries."""
    alone = source.is_file()
    sources = [source] if alone else [each for each in sorted(source.rglob("*.java")) if not header(each, "libraries")]
    digest = hashlib.sha256(b"".join(each.read_bytes() for each in sources)).hexdigest()[:16]
    jar = CACHE / f"app-{digest}.jar"
    if not jar.exists():
        classes = jar.with_suffix("")
        classes.mkdir(parents=True, exist_ok=True)
        folders = [spark().home / "jars", *filter(None, [alone and libraries_of(source)])]
        classpath = ":".join(str(each) for folder in folders for each in sorted(folder.glob("*.jar")))
        compiler = ["javac", "--release", "17", "-proc:none"]
        if source.suffix == ".scala":
            compiler = ["java", "-cp", f"{maven_jars(SCALA_COMPILER)}/*", "scala.tools.nsc.Main"]
        subprocess.run([*compiler, "-nowarn", "-encoding", "UTF-8", "-cp", classpath, "-d", classes, *sources], check=True)
        subprocess.run(["jar", "cf", jar, "-C", classes, "."], check=True)
    return jar
