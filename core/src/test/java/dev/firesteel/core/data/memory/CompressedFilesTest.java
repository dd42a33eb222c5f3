package dev.firesteel.core.data.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.compression.Payload;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompressedFilesTest {
  private static final int SIZE = 1_000_000;

  private final byte[] text = Fixtures.text(1, SIZE);
  @TempDir Path folder;

  private long sizeOnDisk(ScratchSpace scratch, Payload payload, byte[] bytes) throws IOException {
    try (SpillFile file = SpillFile.create(scratch, payload)) {
      try (OutputStream out = file.append()) {
        out.write(bytes);
      }
      assertThat(file.open(0, bytes.length).readAllBytes()).isEqualTo(bytes);
      return Files.size(Fixtures.filesIn(folder).get(0));
    }
  }

  @Test
  void compressesWhatLastsAndShrinks() throws IOException {
    ScratchSpace scratch = Fixtures.scratch(folder);
    assertThat(sizeOnDisk(scratch, Payload.CACHED, text)).isLessThan(SIZE / 3);
    assertThat(sizeOnDisk(scratch, Payload.BROADCAST, text)).isLessThan(SIZE / 3);
    assertThat(sizeOnDisk(scratch, Payload.CACHED, Fixtures.noise(1, SIZE))).isEqualTo(SIZE);
    assertThat(sizeOnDisk(scratch, Payload.SPILL, text)).isEqualTo(SIZE);
  }

  @Test
  void compressesSpillsOnceTheDiskIsSlow() throws IOException {
    ScratchSpace scratch = Fixtures.scratch(folder);
    for (int sample = 0; sample < 3; sample++) {
      scratch.disk().moved(ScratchDisk.SAMPLE_BYTES, ScratchDisk.SAMPLE_BYTES, 100_000_000);
    }
    assertThat(sizeOnDisk(scratch, Payload.SPILL, text)).isLessThan(SIZE / 3);
  }

  @Test
  void compressesMapOutputWhileFilesOutgrowTheSystemsCache() throws IOException {
    ScratchSpace scratch = Fixtures.scratch(folder);
    scratch.disk().resized(1L << 50);
    assertThat(sizeOnDisk(scratch, Payload.MAP_OUTPUT, text)).isLessThan(SIZE / 3);
    scratch.disk().resized(-(1L << 50));
    assertThat(sizeOnDisk(scratch, Payload.MAP_OUTPUT, text)).isEqualTo(SIZE);
  }

  @Test
  void findsTextAgainAfterNoise() throws IOException {
    byte[] bytes = Fixtures.text(2, 8 * SIZE);
    System.arraycopy(Fixtures.noise(2, SIZE), 0, bytes, 0, SIZE);
    assertThat(sizeOnDisk(Fixtures.scratch(folder), Payload.CACHED, bytes)).isLessThan(4 * SIZE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"lz4", "zstd"})
  void readsAnyRangeOfMixedFramesWhileMoreIsAppended(String codec) throws IOException {
    Random random = new Random(4);
    System.arraycopy(Fixtures.noise(3, 70_000), 0, text, 300_000, 70_000);
    Settings settings = Settings.empty().with("spark.io.compression.codec", codec);
    try (SpillFile file = SpillFile.create(Fixtures.scratch(folder, settings), Payload.CACHED);
        OutputStream out = file.append()) {
      for (int size = 0; size < SIZE; ) {
        int length = Math.min(SIZE - size, random.nextInt(1 << random.nextInt(19)));
        out.write(text, size, length);
        size += length;
        int from = random.nextInt(size + 1);
        int to = from + random.nextInt(size - from + 1);
        assertThat(file.open(from, to - from).readAllBytes())
            .isEqualTo(Arrays.copyOfRange(text, from, to));
      }
      assertThat(Files.size(Fixtures.filesIn(folder).get(0))).isLessThan(SIZE * 2 / 3);
    }
  }

  @Test
  void neverReturnsAChangedByte() throws IOException {
    try (SpillFile file = SpillFile.create(Fixtures.scratch(folder), Payload.CACHED)) {
      try (OutputStream out = file.append()) {
        out.write(text);
      }
      Path path = Fixtures.filesIn(folder).get(0);
      for (long position = Files.size(path) - 1; position >= 0; position -= 9973) {
        Fixtures.flipBit(path, position);
        try (InputStream in = file.open(0, SIZE)) {
          assertThatThrownBy(in::readAllBytes).hasMessageContaining(path + " is corrupt");
        }
        Fixtures.flipBit(path, position);
      }
    }
  }
}
