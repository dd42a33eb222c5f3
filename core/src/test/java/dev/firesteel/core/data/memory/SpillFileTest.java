package dev.firesteel.core.data.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.core.data.compression.Payload;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpillFileTest {
  private final byte[] bytes = Fixtures.noise(1, 300_000);
  @TempDir Path folder;
  private SpillFile file;

  @BeforeEach
  void create() {
    file = SpillFile.create(Fixtures.scratch(folder), Payload.SPILL);
  }

  private Path writeAll() throws IOException {
    try (OutputStream out = file.append()) {
      out.write(bytes);
    }
    return Fixtures.filesIn(folder).get(0);
  }

  @Test
  void readsAnyRangeWhileMoreIsAppended() throws IOException {
    Random random = new Random(2);
    for (int size = 0; size < bytes.length; ) {
      try (OutputStream out = file.append()) {
        int length = Math.min(bytes.length - size, random.nextInt(1 << random.nextInt(17)));
        out.write(bytes, size, length);
        size += length;
        int from = random.nextInt(size + 1);
        int to = from + random.nextInt(size - from + 1);

        assertThat(file.size()).isEqualTo(size);
        assertThat(file.open(from, to - from).readAllBytes())
            .isEqualTo(Arrays.copyOfRange(bytes, from, to));
      }
    }
    file.close();
    assertThat(Fixtures.filesIn(folder)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 16_383, 16_384, 150_000, 299_999})
  void neverReturnsAChangedByte(int position) throws IOException {
    Path path = writeAll();
    Fixtures.flipBit(path, position);

    try (InputStream in = file.open(position, 1)) {
      assertThatThrownBy(in::read).hasMessageContaining(path + " is corrupt");
      assertThatThrownBy(in::read).hasMessageContaining(path + " is corrupt");
    }
  }

  @Test
  void reportsAFileThatWasDeleted() throws IOException {
    Files.delete(writeAll());
    try (InputStream in = file.open(0, 10)) {
      assertThatThrownBy(in::read).hasMessageContaining("cut short or gone");
    }
  }

  @Test
  void isNotClosedByAnInterrupt() throws IOException {
    writeAll();
    Thread.currentThread().interrupt();
    try {
      assertThat(file.open(0, bytes.length).readAllBytes()).isEqualTo(bytes);
    } finally {
      Thread.interrupted();
    }
  }

  @Test
  void refusesARangePastItsEnd() throws IOException {
    writeAll();
    assertThatThrownBy(() -> file.open(1, bytes.length))
        .isInstanceOf(IndexOutOfBoundsException.class);
  }
}
