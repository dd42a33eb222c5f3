package dev.firesteel.dev;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Starts {@link MiniHadoop} in a folder, and looks at it from outside. */
class HadoopProcess implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofMinutes(3);

  private final Path folder;
  private final Process process;

  /** The authentication is {@code simple} or {@code kerberos}. */
  HadoopProcess(Path folder, String authentication) throws IOException {
    this.folder = folder;
    String javaHome = System.getProperty("java.home");
    Path log = folder.resolve("log");
    ProcessBuilder builder =
        new ProcessBuilder(
            javaHome + "/bin/java",
            "-Xmx512m",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-Djava.io.tmpdir=" + folder,
            "-cp",
            folder + File.pathSeparator + System.getProperty("java.class.path"),
            MiniHadoop.class.getName(),
            authentication);
    builder.environment().put("JAVA_HOME", javaHome);
    process =
        builder
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    await().atMost(PATIENCE).until(() -> Files.exists(configuration()) || !process.isAlive());
    assertThat(configuration()).as("after:%n%s", Files.readString(log)).exists();
  }

  /** For {@code HADOOP_CONF_DIR}. */
  Path configuration() {
    return folder.resolve("conf");
  }

  /** For good. */
  void crash(String node) throws IOException {
    process.outputWriter().append(node + "\n").flush();
  }

  /** The JVMs in this cluster's containers. */
  List<ProcessHandle> containers() {
    return process
        .descendants()
        .filter(child -> child.info().command().orElse("").endsWith("/java"))
        .toList();
  }

  /** The NodeManagers' files whose paths match. */
  List<Path> nodeFiles(String regex) {
    return filesUnder(folder.resolve("target").toFile())
        .filter(file -> file.toString().matches(regex))
        .toList();
  }

  /** Unlike {@code Files.walk}, it does not mind what the NodeManager deletes meanwhile. */
  private static Stream<Path> filesUnder(File file) {
    File[] children = file.listFiles();
    return children == null
        ? Stream.of(file.toPath())
        : Stream.of(children).flatMap(HadoopProcess::filesUnder);
  }

  @Override
  public void close() throws IOException, InterruptedException {
    process.getOutputStream().close();
    process.waitFor();
  }
}
