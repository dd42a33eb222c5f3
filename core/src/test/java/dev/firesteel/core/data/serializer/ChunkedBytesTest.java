package dev.firesteel.core.data.serializer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ChunkedBytesTest {
  @Property(tries = 30, seed = "3")
  void givesBackWhatWasWrittenInEveryWay(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    ByteArrayOutputStream expected = new ByteArrayOutputStream();
    ChunkedBytes.Output output = new ChunkedBytes.Output();
    for (int left = random.nextInt(12); left > 0; left--) {
      byte[] piece = new byte[random.nextInt(1 << random.nextInt(21))];
      random.nextBytes(piece);
      for (OutputStream sink : List.of(expected, output)) {
        sink.write(piece);
        sink.write(left);
      }
    }

    for (ChunkedBytes bytes : List.of(output.toBytes(), ChunkedBytes.of(expected.toByteArray()))) {
      ByteArrayOutputStream written =
          new ByteArrayOutputStream() {
            @Override
            public void write(byte[] chunk, int offset, int length) {
              assertThat(length).isLessThanOrEqualTo(256 * 1024);
              super.write(chunk, offset, length);
            }
          };
      bytes.writeTo(written);

      assertThat(bytes.size()).isEqualTo(expected.size());
      assertThat(List.of(bytes.toArray(), bytes.open().readAllBytes(), written.toByteArray()))
          .allMatch(copy -> Arrays.equals(copy, expected.toByteArray()));
    }
  }

  @Test
  void laterWritesLeaveEarlierBytesAlone() throws Exception {
    ChunkedBytes.Output output = new ChunkedBytes.Output();
    output.write(200);
    InputStream first = output.toBytes().open();
    output.write(2);

    assertThat(first.read()).isEqualTo(200);
    assertThat(first.read()).isEqualTo(-1);
  }
}
