package dev.firesteel.deploy.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.firesteel.core.cluster.jvm.DefaultFlags;
import dev.firesteel.core.cluster.jvm.JvmCommand;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The background process that turns a list of classes into an archive of its own class path. */
final class ArchiveBuilder {
  static final String NAME_PREFIX = "class-data-";
  static final String ARCHIVE_SUFFIX = ".jsa";
  static final int MOST_ARCHIVES = 6;

  /** After this long a build has failed, and may be tried again. */
  private static final Duration LONGEST_BUILD = Duration.ofMinutes(30);

  private ArchiveBuilder() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path folder = Path.of(arguments[0]);
    Path archive = folder.resolve(arguments[1]);
    Path list = listFor(archive);
    Path draft = archive.resolveSibling(archive.getFileName() + ".draft");
    String classPath = System.getProperty("java.class.path");
    Files.write(list, classesToArchive(list, classPath), ISO_8859_1);
    if (dump(list, draft, classPath)) {
      try (FileChannel file = FileChannel.open(draft)) {
        file.force(true);
      }
      Files.move(draft, archive, StandardCopyOption.ATOMIC_MOVE);
      tidy(folder);
      Files.delete(list);
    }
    Files.deleteIfExists(draft);
  }

  static Path listFor(Path archive) {
    return archive.resolveSibling(archive.getFileName() + ".classes");
  }

  /** Deletes the oldest archives, and what failed builds have left. */
  static void tidy(Path folder) throws IOException {
    List<File> archives = new ArrayList<>();
    long longAgo = System.currentTimeMillis() - LONGEST_BUILD.toMillis();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, NAME_PREFIX + "*")) {
      for (Path file : files) {
        if (file.toString().endsWith(ARCHIVE_SUFFIX)) {
          archives.add(file.toFile());
        } else if (file.toFile().lastModified() < longAgo) {
          Files.deleteIfExists(file);
        }
      }
    }
    archives.sort(Comparator.comparingLong(File::lastModified));
    for (File old : archives.subList(0, Math.max(0, archives.size() - MOST_ARCHIVES))) {
      Files.deleteIfExists(old.toPath());
    }
  }

  /** What one job loaded, and the rest of the engine, which other jobs will. */
  private static List<String> classesToArchive(Path list, String classPath) throws IOException {
    String text = Files.readString(list, ISO_8859_1);
    // The executor was killed, perhaps in mid-line. Lines with a source are a program's classes.
    List<String> lines = new ArrayList<>();
    text.substring(0, text.lastIndexOf('\n') + 1)
        .lines()
        .filter(line -> !line.contains(" source: "))
        .forEach(lines::add);
    for (String entry : classPath.split(File.pathSeparator)) {
      if (new File(entry).getName().startsWith(ClassDataArchive.ENGINE_JAR_PREFIX)) {
        try (ZipFile jar = new ZipFile(entry)) {
          jar.stream()
              .map(ZipEntry::getName)
              .filter(name -> name.endsWith(".class"))
              .forEach(name -> lines.add(name.substring(0, name.lastIndexOf('.'))));
        }
      }
    }
    return lines;
  }

  private static boolean dump(Path list, Path draft, String classPath)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(List.of(JvmCommand.javaProgram(), "-Xshare:dump", "-Xmx256m"));
    // Java 25 uses all of an archive only if it was made with the same packages open.
    command.addAll(DefaultFlags.openPackages());
    command.addAll(
        List.of(
            "-XX:SharedClassListFile=" + list, "-XX:SharedArchiveFile=" + draft, "-cp", classPath));
    Process dump = new ProcessBuilder(command).inheritIO().start();
    if (!dump.waitFor(LONGEST_BUILD.toMinutes() / 2, TimeUnit.MINUTES)) {
      dump.destroyForcibly();
    }
    return dump.waitFor() == 0;
  }
}
