package dev.firesteel.dev;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** A child process that runs to its end, on this JDK and without the caller's Spark variables. */
final class Command {
  private static final int LIMIT_SECONDS = 240;
  private static final String JAVA_HOME = System.getProperty("java.home");

  record Outcome(int exitCode, String out, String err) {
    /** The lines of standard output, of a process that has to have succeeded. */
    List<String> lines() {
      assertThat(exitCode).as("exit code, after:%n%s%n%s", out, err).isZero();
      return out.lines().toList();
    }
  }

  private final ProcessBuilder builder;
  private final Path scratch;

  /** The process runs in the scratch folder. */
  Command(Path scratch, Path program) {
    this.scratch = scratch;
    builder = new ProcessBuilder(program.toString()).directory(scratch.toFile());
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.matches("SPARK_.*|MASTER|DEPLOY_MODE|.*JAVA.*_OPTIONS"));
    builder.environment().put("JAVA_HOME", JAVA_HOME);
  }

  static Command java(Path scratch, List<Path> classPath) {
    return new Command(scratch, Path.of(JAVA_HOME, "bin", "java"))
        .with("-cp", classPath(classPath));
  }

  static String classPath(List<Path> entries) {
    return entries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
  }

  Command with(Object... arguments) {
    for (Object argument : arguments) {
      builder.command().add(argument.toString());
    }
    return this;
  }

  Command withVariable(String name, Object value) {
    builder.environment().put(name, value.toString());
    return this;
  }

  Outcome run() throws IOException, InterruptedException {
    Path out = Files.createTempFile(scratch, "stdout", "");
    Path err = Files.createTempFile(scratch, "stderr", "");
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      process.getOutputStream().close();
      boolean ended = process.waitFor(LIMIT_SECONDS, TimeUnit.SECONDS);
      assertThat(ended).as("ended in time, after:%n%s%n%s", read(out), read(err)).isTrue();
      return new Outcome(process.exitValue(), read(out), read(err));
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  private static String read(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }
}
