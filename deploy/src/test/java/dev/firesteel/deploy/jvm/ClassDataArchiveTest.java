package dev.firesteel.deploy.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.jvm.DefaultFlags;
import dev.firesteel.core.cluster.jvm.JvmCommand;
import dev.firesteel.deploy.protocol.Resources;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.spark.TaskContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassDataArchiveTest {
  @TempDir Path folder;
  private Path cache;
  private Path jar;
  private Path classList;

  /** Stands for an executor that runs a task. */
  static final class Child {
    public static void main(String[] arguments) {
      System.out.println(TaskContext.class.getName());
    }
  }

  @BeforeEach
  void packAnEngine() throws IOException {
    cache = folder.resolve("the cache");
    classList = folder.resolve("classes");
    jar = Files.createDirectory(folder.resolve("jars")).resolve("firesteel-some.jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (Class<?> type :
          List.of(
              Child.class,
              TaskContext.class,
              ArchiveBuilder.class,
              JvmCommand.class,
              DefaultFlags.class)) {
        String name = type.getName().replace('.', '/') + ".class";
        out.putNextEntry(new ZipEntry(name));
        try (var bytes = type.getClassLoader().getResourceAsStream(name)) {
          bytes.transferTo(out);
        }
      }
    }
  }

  @Test
  @Tag("slow")
  void isBuiltByNoChildFromOneRunAndServesTheNextUntilAJarChanges() throws Exception {
    ClassDataArchive archive = archive(Map.of(), jar, folder);
    assertThat(runChild(archive)).doesNotContain("Child source: shared objects file");

    archive.buildInBackground(classList);
    assertThat(ProcessHandle.current().descendants()).isEmpty();
    await()
        .atMost(Duration.ofMinutes(4))
        .until(() -> String.join(" ", cache.toFile().list()).matches("class-data-\\S+\\.jsa"));
    assertThat(runChild(archive)).contains("Child source: shared objects file");

    Files.setLastModifiedTime(jar, FileTime.fromMillis(0));
    assertThat(archive.flags(512, "", classList)).singleElement().asString().contains("ClassList");
  }

  @Test
  void isNotBuiltFromAnExecutorThatRanNoTask() throws IOException {
    ClassDataArchive archive = archive(Map.of(), jar);
    assertThat(archive.flags(512, "-Dplain=option", classList)).isNotEmpty();

    archive.buildInBackground(Files.writeString(classList, "java/lang/Object id: 0\n"));

    assertThat(cache).isEmptyDirectory();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(cache)))
        .isEqualTo("rwx------");
  }

  @Test
  void isSkippedWhereItCouldNotHelp() {
    Map<String, String> off = Map.of("spark.firesteel.classData.enabled", "false");

    assertThat(archive(off, jar).flags(512, "", classList)).isEmpty();
    assertThat(archive(Map.of(), folder, jar).flags(512, "", classList)).isEmpty();
    assertThat(archive(Map.of(), jar).flags(512, "-XX:+UseZGC", classList)).isEmpty();
    assertThat(archive(Map.of(), jar).flags(64 * 1024, "", classList)).isEmpty();
    assertThat(cache).doesNotExist();
  }

  @Test
  void isSkippedIfOthersCanEnterTheFolderOrItCannotBeMade() throws IOException {
    Files.createDirectory(cache);
    Files.setPosixFilePermissions(cache, PosixFilePermissions.fromString("rwxrwxrwx"));
    assertThat(archive(Map.of(), jar).flags(512, "", classList)).isEmpty();

    cache = jar.resolve("under a file");
    assertThat(archive(Map.of(), jar).flags(512, "", classList)).isEmpty();
  }

  @Test
  void keepsTheNewestArchivesAndWhatIsNotItsOwn() throws IOException {
    Files.createDirectory(cache);
    List<String> names = new ArrayList<>(List.of("class-data-failed.jsa.classes", "notes.jsa"));
    for (int i = 0; i < ArchiveBuilder.MOST_ARCHIVES + 1; i++) {
      names.add("class-data-" + i + ".jsa");
    }
    for (String name : names) {
      Path file = Files.createFile(cache.resolve(name));
      Files.setLastModifiedTime(file, FileTime.fromMillis(1000L * names.indexOf(name)));
    }

    ArchiveBuilder.tidy(cache);

    names.removeAll(List.of("class-data-failed.jsa.classes", "class-data-0.jsa"));
    assertThat(cache.toFile().list()).containsExactlyInAnyOrderElementsOf(names);
  }

  private ClassDataArchive archive(Map<String, String> settings, Path... classPath) {
    return new ClassDataArchive(
        List.of(classPath).stream().map(Path::toString).toList(),
        Settings.of(settings).with("spark.firesteel.classData.folder", cache.toString()));
  }

  private String runChild(ClassDataArchive archive) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(JvmFlags.javaProgram(), "-verbose:class"));
    command.addAll(JvmFlags.forExecutor(new Resources(2, 64), ""));
    command.addAll(archive.flags(512, "", classList));
    command.addAll(List.of("-cp", jar + File.pathSeparator + folder, Child.class.getName()));
    Path output = folder.resolve("output");
    assertThat(
            new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start()
                .waitFor())
        .isZero();
    assertThat(output).content().doesNotContain("WARNING", "[warning", "[error");
    return Files.readString(output);
  }
}
