package dev.firesteel.core.data.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckedStreamsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 65_535, 65_536, 65_537, 200_000})
  void givesBackWhatWasWritten(int length) throws IOException {
    byte[] content = new byte[length];
    new Random(length).nextBytes(content);

    assertThat(read(stored(content))).isEqualTo(content);
  }

  @Test
  void noticesAnyChangedByteAnyCutAndAZeroedTail() throws IOException {
    byte[] stored = stored(new byte[] {1, 2, 3, 4, 5});

    for (int i = 0; i < stored.length; i++) {
      byte[] flipped = stored.clone();
      flipped[i] ^= 0x10;
      byte[] cut = Arrays.copyOf(stored, i);
      for (byte[] damaged : new byte[][] {flipped, cut, Arrays.copyOf(cut, stored.length)}) {
        assertThatThrownBy(() -> read(damaged)).isInstanceOf(CorruptFileException.class);
      }
    }
  }

  @Test
  void namesBothVersionsWhenTheyDiffer() throws IOException {
    byte[] stored = stored(new byte[0]);
    assertThat(stored).startsWith('F', 'S', 'C', 'P', 0, 0, 0, 1);
    stored[7] = 9;

    assertThatThrownBy(() -> read(stored)).hasMessageContainingAll("version 9", "version 1");
  }

  private static byte[] stored(byte[] content) throws IOException {
    ByteArrayOutputStream sink = new ByteArrayOutputStream();
    CheckedOutput out = new CheckedOutput(sink);
    out.write(content);
    out.finish();
    return sink.toByteArray();
  }

  private byte[] read(byte[] stored) throws IOException {
    try (InputStream in = new CheckedInput(TestFiles.write(folder.resolve("part"), stored))) {
      return in.readAllBytes();
    }
  }
}
