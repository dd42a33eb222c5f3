package dev.firesteel.core.data.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.compression.Payload;
import dev.firesteel.core.data.memory.Fixtures;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlobTest {
  @TempDir Path folder;
  private TestExecutor holder;
  private TestExecutor reader;

  @BeforeEach
  void start() throws IOException {
    holder = new TestExecutor("holder", 3 << 20, folder).listening();
    reader = new TestExecutor("reader", 3 << 20, folder).listening();
  }

  @AfterEach
  void stop() {
    reader.close();
    holder.close();
  }

  private byte[] read(TestExecutor executor, String name) throws IOException {
    try (InputStream in = executor.blocks.openBlob(holder.id(), name)) {
      return in.readAllBytes();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, BlockService.LARGEST_REPLY, BlockService.LARGEST_REPLY + 1, 5_000_000})
  void arrivesWholeFromMemoryOrDisk(int length) throws IOException {
    byte[] bytes = Fixtures.noise(length, length);
    put("bl\u00f6b", bytes);

    assertThat(holder.files()).hasSize(length > holder.memory.largestInMemory() ? 1 : 0);
    assertThat(read(holder, "bl\u00f6b")).isEqualTo(bytes);
    assertThat(read(reader, "bl\u00f6b")).isEqualTo(bytes);
    holder.blocks.removeBlob("bl\u00f6b");
    assertThat(holder.holdsNothing()).isTrue();
  }

  @Test
  void servesAFileInPlaceAndLeavesIt() throws IOException {
    byte[] bytes = Fixtures.noise(1, 1_200_000);
    Path file = Files.write(folder.resolve("app.jar"), bytes);
    holder.blocks.putBlob("jar", file);

    assertThat(read(reader, "jar")).isEqualTo(bytes);
    holder.blocks.removeBlob("jar");
    assertThat(file).exists();
  }

  @Test
  void namesABlobThatIsMissing() {
    assertThatThrownBy(() -> read(holder, "broadcast-7"))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("no blob broadcast-7");
    assertThatThrownBy(() -> read(reader, "broadcast-7"))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("no blob broadcast-7");
  }

  @Test
  void forgetsABlobThatIsRemovedWhileItIsWritten() throws IOException {
    try (OutputStream blob = holder.blocks.createBlob("result", Payload.OTHER)) {
      blob.write(new byte[2_000_000]);
      holder.blocks.removeBlob("result");
      assertThatThrownBy(() -> blob.write(1)).hasMessageContaining("removed");
    }

    assertThat(holder.holdsNothing()).isTrue();
    assertThatThrownBy(() -> read(holder, "result")).hasMessageContaining("no blob");
  }

  @Test
  void failsRatherThanEndEarlyWhenRemovedDuringAFetch() throws IOException {
    put("big", new byte[5_000_000]);
    InputStream in = reader.blocks.openBlob(holder.id(), "big");
    holder.blocks.removeBlob("big");

    assertThatThrownBy(in::readAllBytes).hasMessageContaining("Could not fetch the blob big");
    assertThatThrownBy(in::readAllBytes).hasMessageContaining("Could not fetch the blob big");
  }

  @Test
  void servesNothingWithoutTheSecret() throws IOException {
    put("private", new byte[1]);
    Settings otherSecret = SecurityManager.withSecret(Settings.empty());
    try (TestExecutor stranger =
        new TestExecutor("stranger", 1 << 20, folder, otherSecret).listening()) {
      assertThatThrownBy(() -> read(stranger, "private"))
          .isInstanceOf(IOException.class)
          .hasMessageContaining("secret");
    }
  }

  private void put(String name, byte[] bytes) throws IOException {
    try (OutputStream blob = holder.blocks.createBlob(name, Payload.OTHER)) {
      blob.write(bytes);
    }
  }
}
