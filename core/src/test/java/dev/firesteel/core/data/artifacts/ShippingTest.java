package dev.firesteel.core.data.artifacts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.io.FileSystems;
import dev.firesteel.core.data.memory.MemoryManager;
import dev.firesteel.core.data.memory.ScratchSpace;
import dev.firesteel.core.data.serializer.RecordSerializer;
import dev.firesteel.core.data.storage.BlockManager;
import dev.firesteel.core.data.storage.BlockTransfer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.spark.SparkException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A driver's registry and an executor's cache, joined by real block transfers. */
class ShippingTest {
  @TempDir Path root;
  private final List<AutoCloseable> resources = new ArrayList<>();
  private Settings settings;
  private ScratchSpace scratch;
  private BlockTransfer driver;
  private ArtifactRegistry registry;
  private ArtifactCache cache;

  @BeforeEach
  void start() throws IOException {
    settings =
        SecurityManager.withSecret(
            Settings.of(Map.of("spark.local.dir", root.resolve("scratch").toString())));
    scratch = keep(new ScratchSpace(settings));
    driver = listen("driver");
    registry =
        keep(
            new ArtifactRegistry(
                scratch, blocksOn(driver), driver, new FileSystems(Settings.empty())));
    cache = keep(new ArtifactCache(settings, root.resolve("executor"), blocksOn(listen("0"))));
  }

  @AfterEach
  void stop() throws Exception {
    for (AutoCloseable resource : resources) {
      resource.close();
    }
  }

  private <T extends AutoCloseable> T keep(T resource) {
    resources.add(0, resource);
    return resource;
  }

  private BlockTransfer listen(String executorId) throws IOException {
    BlockTransfer transfer = keep(new BlockTransfer(executorId, settings));
    transfer.listen(Hosts.LOOPBACK, Hosts.LOOPBACK, new SecurityManager(settings));
    return transfer;
  }

  private BlockManager blocksOn(BlockTransfer transfer) {
    RecordSerializer serializer = new RecordSerializer(settings, getClass()::getClassLoader);
    return keep(
        new BlockManager(serializer, new MemoryManager(settings, 512 << 20, 1), scratch, transfer));
  }

  private Path file(String name, String content) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    return Files.writeString(root.resolve(name), content);
  }

  private void fetch() {
    cache.fetch(driver.id(), registry.all());
  }

  @Test
  void withNothingToShipNoFolderIsMade() {
    fetch();
    assertThat(root).isEmptyDirectory();
  }

  @Test
  void shipsFilesAsTheyWereWhenAdded() throws IOException {
    String large = "0123456789".repeat(1_000_000);
    Path plain = file("a b%20#.txt", large);
    registry.addFile(plain.toString(), false);
    registry.addFile(file("c d.txt", "encoded").toUri().toString(), false);
    registry.addFile("file://" + file("e f.sh", ""), false);
    Files.delete(plain);
    fetch();

    for (Path files : List.of(registry.filesRoot(), cache.filesRoot())) {
      assertThat(Files.readString(files.resolve("a b%20#.txt")).equals(large)).isTrue();
      assertThat(files.resolve("c d.txt")).hasContent("encoded");
      assertThat(files.resolve("e f.sh")).isEmptyFile().isExecutable();
    }
  }

  @Test
  void shipsAFolderOnlyIfRecursive() throws IOException {
    file("data/deep er/x.txt", "x");
    Files.createDirectory(root.resolve("data/empty"));
    Files.createSymbolicLink(root.resolve("data/link"), file("outside", "linked"));

    assertThatThrownBy(() -> registry.addFile(root + "/data", false))
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("recursive");
    registry.addFile(root + "/data/.", true);
    fetch();

    assertThat(cache.filesRoot().resolve("data/deep er/x.txt")).hasContent("x");
    assertThat(cache.filesRoot().resolve("data/empty")).isEmptyDirectory();
    assertThat(cache.filesRoot().resolve("data/link")).hasContent("linked");
  }

  @Test
  void keepsALinkThatTheClusterManagerDeliveredOnlyIfItHasTheSameContent() throws IOException {
    Path folder = Files.createDirectories(cache.filesRoot());
    Files.createSymbolicLink(folder.resolve("same"), file("node/same", "one"));
    Files.createSymbolicLink(folder.resolve("other"), file("node/other", "one"));
    registry.addFile(file("same", "one").toString(), false);
    registry.addFile(file("other", "two").toString(), false);
    fetch();

    assertThat(folder.resolve("same")).isSymbolicLink().hasContent("one");
    assertThat(folder.resolve("other")).hasContent("two");
    assertThat(root.resolve("node/other")).hasContent("one");
  }

  @Test
  void fetchesOnlyWhatIsNew() throws IOException {
    registry.addFile(file("first", "1").toString(), false);
    fetch();
    Files.writeString(cache.filesRoot().resolve("first"), "touched");
    registry.addFile(file("second", "2").toString(), false);
    fetch();

    assertThat(cache.filesRoot().resolve("first")).hasContent("touched");
    assertThat(cache.filesRoot().resolve("second")).hasContent("2");
  }

  @Test
  void oneNameHasOneContent() throws IOException {
    registry.addFile(file("a/name", "same").toString(), false);
    registry.addFile(file("b/name", "same").toString(), false);
    registry.addJar(Jars.write(root.resolve("a/lib.jar"), "a").toString());
    registry.addJar(root + "/a/lib.jar");

    assertThatThrownBy(() -> registry.addFile(file("c/name", "other").toString(), false))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("c/name", "a/name");
    assertThatThrownBy(() -> registry.addFile(file("a/name", "edit").toString(), false))
        .hasMessageContaining("other content");
    assertThatThrownBy(() -> registry.addJar(Jars.write(root.resolve("b/lib.jar"), "b").toString()))
        .hasMessageContaining("other content");
    assertThat(registry.all()).map(Artifact::name).containsExactly("name", "lib.jar");
  }

  @Test
  void refusesAtOnceWhatItCannotShip() {
    assertThatThrownBy(() -> registry.addJar(root + "/none.jar"))
        .isInstanceOf(FileNotFoundException.class)
        .hasMessageContaining("none.jar");
    assertThatThrownBy(() -> registry.addFile(root + "/none", true))
        .isInstanceOf(FileNotFoundException.class);
    assertThatThrownBy(() -> registry.addJar(root.toString())).hasMessageContaining("is a folder");
    assertThatThrownBy(() -> registry.addFile("nowhere:///data", true))
        .hasMessageContaining("'nowhere:'");
    assertThatThrownBy(() -> registry.addFile("file://relative/name", true))
        .hasMessageContaining("plain path");
    assertThatThrownBy(() -> registry.addFile("", true)).hasMessageContaining("empty");
    assertThat(registry.all()).isEmpty();
  }

  @Test
  void aJarIsVisibleOnBothSidesUntilTheyClose() throws IOException {
    Path jar = Jars.write(root.resolve("my lib.jar"), "shipped");
    registry.addJar(jar.toString());
    fetch();

    assertThat(registry.jars()).containsExactly(jar.toUri().toString());
    assertThat(Jars.originOf(registry.classLoader())).isEqualTo("shipped");
    assertThat(Jars.originOf(cache.classLoader())).isEqualTo("shipped");
    registry.close();
    cache.close();
    assertThat(Jars.originOf(registry.classLoader())).isEqualTo("nowhere");
    assertThat(Jars.originOf(cache.classLoader())).isEqualTo("nowhere");
  }

  @Test
  void aJarThatChangedIsRefusedAndAFetchCanBeRepeated() throws IOException {
    Path jar = Jars.write(root.resolve("lib.jar"), "first");
    byte[] original = Files.readAllBytes(jar);
    registry.addJar(jar.toString());
    Files.writeString(jar, "cut short");

    assertThatThrownBy(this::fetch)
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("lib.jar");
    Files.write(jar, original);
    fetch();
    assertThat(Jars.originOf(cache.classLoader())).isEqualTo("first");
  }

  @Test
  void aJarOnTheExecutorsClassPathIsNotFetched() {
    registry.addJar(
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> entry.endsWith(".jar"))
            .findFirst()
            .orElseThrow());
    fetch();

    assertThat(cache.filesRoot()).doesNotExist();
  }

  @Test
  void noNameLeadsOutOfItsFolder() throws IOException {
    for (String name : List.of("", "..", "../x", "/x")) {
      assertThatThrownBy(() -> new Artifact(Artifact.Kind.FILE, name, "", 0, 0, 0))
          .isInstanceOf(IllegalArgumentException.class);
    }
    ByteArrayOutputStream archive = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(archive)) {
      zip.putNextEntry(new ZipEntry("../escaped"));
    }

    assertThatThrownBy(
            () ->
                FileTrees.unpack(
                    new ByteArrayInputStream(archive.toByteArray()), root.resolve("inner")))
        .hasMessageContaining("outside its folder");
    assertThat(root.resolve("escaped")).doesNotExist();
  }
}
