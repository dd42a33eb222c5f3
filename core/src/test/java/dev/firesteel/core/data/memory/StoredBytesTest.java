package dev.firesteel.core.data.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.core.data.compression.Payload;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredBytesTest {
  private final MemoryManager memory = Fixtures.memory(300_000, 1);
  @TempDir Path folder;

  private SpillingOutput write(byte[] bytes) throws IOException {
    SpillingOutput output =
        new SpillingOutput(
            memory.reserveForBlob(), Long.MAX_VALUE, Fixtures.scratch(folder), Payload.OTHER);
    Random random = new Random(bytes.length);
    for (int at = 0; at < bytes.length; ) {
      int length = Math.min(bytes.length - at, random.nextInt(1 << random.nextInt(17)));
      output.write(bytes, at, length);
      at += length;
    }
    return output;
  }

  @ParameterizedTest
  @ValueSource(
      ints = {0, 1, 256, 257, 8191, 8192, 32_767, 32_768, 32_769, 65_536, 200_000, 1_000_000})
  void returnsWhatWasWrittenAndLeavesNothing(int length) throws IOException {
    byte[] bytes = Fixtures.noise(length, length);
    StoredBytes stored = write(bytes).finish();

    assertThat(stored.isInMemory()).isEqualTo(length < memory.capacity());
    assertThat(stored.open().readAllBytes()).isEqualTo(bytes);
    stored.release();
    assertThat(memory.used()).isZero();
    assertThat(Fixtures.filesIn(folder)).isEmpty();
  }

  @Test
  void pagesThatAreUsedAgainShowNothingOfTheirFormerBytes() throws IOException {
    write(Fixtures.noise(1, 200_000)).finish().release();
    byte[] bytes = Fixtures.noise(2, 100_001);

    assertThat(write(bytes).finish().open().readAllBytes()).isEqualTo(bytes);
  }

  @Test
  void readersAreRightWhileEvictedPagesAreFilledAgain() throws Exception {
    for (int round = 0; round < 100; round++) {
      byte[] bytes = Fixtures.noise(round, 200_000);
      StoredBytes stored = write(bytes).finish();
      Future<Boolean> allRight =
          Fixtures.start(
              () -> {
                boolean right = true;
                while (right && stored.isInMemory()) {
                  right = Arrays.equals(stored.open().readAllBytes(), bytes);
                }
                return right;
              });

      write(new byte[290_000]).finish().release();

      assertThat(allRight.get()).isTrue();
      stored.release();
    }
  }

  @Test
  void aReaderFollowsAnEvictionAndOutlastsTheOwner() throws IOException {
    byte[] bytes = Fixtures.noise(1, 200_000);
    StoredBytes stored = write(bytes).finish();
    InputStream in = stored.open();
    in.skipNBytes(1000);

    assertThat(memory.reserveForBlob().tryGrowTo(200_000)).isTrue();
    stored.release();

    assertThat(stored.isInMemory()).isFalse();
    assertThat(in.readAllBytes()).isEqualTo(Arrays.copyOfRange(bytes, 1000, bytes.length));
    assertThat(Fixtures.filesIn(folder)).isEmpty();
    assertThatThrownBy(stored::open).hasMessageContaining("removed");
  }

  @ParameterizedTest
  @ValueSource(ints = {1000, 1_000_000})
  void discardsWhatWasNotFinished(int length) throws IOException {
    write(new byte[length]).close();

    assertThat(memory.used()).isZero();
    assertThat(Fixtures.filesIn(folder)).isEmpty();
  }
}
