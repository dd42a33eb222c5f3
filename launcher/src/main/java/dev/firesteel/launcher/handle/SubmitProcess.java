package dev.firesteel.launcher.handle;

import dev.firesteel.common.Folders;
import dev.firesteel.common.SecurityManager;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/**
 * A spark-submit process that is about to start.
 *
 * @param builder has the script and its flags as its command so far
 * @param operands the application's jar and its arguments
 */
public record SubmitProcess(
    ProcessBuilder builder, Map<String, String> settings, List<String> operands) {
  /** Secrets go into a private file, since anyone on the machine can read a command line. */
  public Process start() throws IOException {
    List<String> command = new ArrayList<>(builder.command());
    Properties secrets = new Properties();
    settings.forEach(
        (key, value) -> {
          if (SecurityManager.isSensitive(key) || SecurityManager.isSensitive(value)) {
            secrets.setProperty(key, value);
          } else {
            command.addAll(List.of("--conf", key + "=" + value));
          }
        });
    if (secrets.isEmpty()) {
      return start(command);
    }
    Path folder = newPrivateFolder();
    try {
      Path file = folder.resolve("secrets.conf");
      try (Writer writer = Files.newBufferedWriter(file)) {
        secrets.store(writer, null);
      }
      command.addAll(List.of("--extra-properties-file", file.toString()));
      Process process = start(command);
      process.onExit().thenRun(() -> Folders.deleteRecursively(folder));
      return process;
    } catch (IOException e) {
      Folders.deleteRecursively(folder);
      throw e;
    }
  }

  static Path newPrivateFolder() {
    return Folders.createPrivate(Path.of(System.getProperty("java.io.tmpdir")), "launcher-");
  }

  private Process start(List<String> command) throws IOException {
    command.addAll(operands);
    return builder.command(command).start();
  }
}
