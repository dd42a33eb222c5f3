"""How to run one class file on either engine: Apache Spark 4.3.0 from Maven, or Firesteel."""

import hashlib
import os
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "firesteel-peer"
ROOT = HERE.parent.parent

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

    def command(self, app: Path, main: str, args: list[str], conf: dict[str, str], heap: str = "2g") -> list[str]:
        settings = {"spark.jars": str(app), **conf}
        properties = [f"-D{key}={value}" for key, value in settings.items()]
        classpath = f"{self.home}/jars/*:{app}"
        return ["java", f"-Xmx{heap}", *self.jvm_flags, *properties, "-cp", classpath, main, *args]

    def environment(self) -> dict[str, str]:
        own = {"SPARK_HOME": str(self.home), "SPARK_SCALA_VERSION": "2.13", "SPARK_LOCAL_IP": "127.0.0.1"}
        return {**os.environ, **own}

    def run(self, command: list[str], seconds: float) -> subprocess.CompletedProcess[str]:
        """Runs in a process group of its own, which is ended whole if it outlasts `seconds`."""
        with subprocess.Popen(command, env=self.environment(), text=True, errors="replace",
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


def compile_against_spark(source_folder: Path) -> Path:
    """Returns a jar of the folder's Java files, compiled against Spark's own jars."""
    sources = sorted(source_folder.rglob("*.java"))
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:16]
    jar = CACHE / f"app-{digest}.jar"
    if not jar.exists():
        classes = jar.with_suffix("")
        subprocess.run(["javac", "--release", "17", "-proc:none", "-nowarn", "-encoding", "UTF-8",
                        "-cp", f"{spark().home}/jars/*", "-d", classes, *sources], check=True)
        subprocess.run(["jar", "cf", jar, "-C", classes, "."], check=True)
    return jar
