package dev.firesteel.core.plan.operations;

import dev.firesteel.common.Folders;
import dev.firesteel.core.data.task.TaskScope;
import dev.firesteel.core.plan.lineage.Dataset;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;

/**
 * Runs a command once for each partition, with no shell. Records go to its input as lines, and the
 * lines of its output are the new records.
 *
 * @param environment variables to add to the executor's
 * @param separateFolder whether it runs in a folder of its own, with links to the executor's files
 * @param bufferSize about how many characters move at a time
 */
public record Pipe(
    List<String> command,
    Map<String, String> environment,
    boolean separateFolder,
    int bufferSize,
    String encoding)
    implements Serializable {
  public static final int DEFAULT_BUFFER_SIZE = 8192;
  public static final String DEFAULT_ENCODING = "UTF-8";

  public Pipe {
    command = List.copyOf(command);
    environment = new HashMap<>(environment);
    encoding = Charset.forName(encoding).name();
    if (command.isEmpty()) {
      throw new IllegalArgumentException("pipe needs a command, but got an empty one");
    }
    if (bufferSize < 1) {
      throw new IllegalArgumentException(
          "pipe needs a positive buffer size, but got " + bufferSize);
    }
  }

  /** Splits at white space. Quotes mean nothing. */
  public static List<String> words(String command) {
    List<String> words = new ArrayList<>();
    for (StringTokenizer tokens = new StringTokenizer(command); tokens.hasMoreTokens(); ) {
      words.add(tokens.nextToken());
    }
    return words;
  }

  public <T> Dataset<String> applyTo(Dataset<T> input) {
    return input.mapPartitions(
        (records, computation) ->
            new PipedLines(this, start(computation.task()), records, computation.task()),
        false);
  }

  private Process start(TaskScope task) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().putAll(environment);
    if (separateFolder) {
      Path folder = Files.createTempDirectory("firesteel-pipe-");
      task.closeOnCompletion(() -> Folders.deleteRecursively(folder));
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(Path.of("").toAbsolutePath())) {
        for (Path entry : entries) {
          Files.createSymbolicLink(folder.resolve(entry.getFileName()), entry);
        }
      }
      builder.directory(folder.toFile());
    }
    return builder.start();
  }
}
