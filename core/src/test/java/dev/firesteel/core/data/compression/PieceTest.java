package dev.firesteel.core.data.compression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.memory.Fixtures;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PieceTest {
  private static final String CODEC = "spark.io.compression.codec";

  private final Compressor compressor = new Compressor(Settings.empty());

  @ParameterizedTest
  @EnumSource(names = {"LZ4", "ZSTD"})
  void textShrinksAndNoiseStaysAsItIs(ByteCodec codec) throws IOException {
    ByteBuffer text = ByteBuffer.wrap(Fixtures.text(1, 100_000)).slice(7, 90_000).position(5);
    Piece small = Piece.of(text, codec, compressor);
    assertThat(small.bytes().remaining()).isLessThan(30_000);
    assertThat(small.expand(90_000)).isEqualTo(text);

    ByteBuffer noise = ByteBuffer.wrap(Fixtures.noise(1, 100_000));
    assertThat(Piece.of(noise, codec, compressor).bytes()).isSameAs(noise);
  }

  @ParameterizedTest
  @EnumSource(names = {"LZ4", "ZSTD"})
  void refusesAPieceThatIsNotTheSizeItClaims(ByteCodec codec) {
    ByteBuffer bomb = Piece.of(ByteBuffer.allocate(16 << 20), codec, compressor).bytes();
    for (int claim : new int[] {-1, 0, 1000, 1 << 20, 16 << 20, Integer.MAX_VALUE}) {
      assertThatThrownBy(() -> new Piece(codec, claim, bomb).expand(1 << 20))
          .isInstanceOf(IOException.class)
          .hasMessageContaining("corrupt");
    }
    assertThatThrownBy(() -> new Piece(codec, 17 << 20, bomb).expand(17 << 20))
        .hasMessageContaining("gave 16777216 bytes instead of");
  }

  @ParameterizedTest
  @EnumSource(names = {"LZ4", "ZSTD"})
  void damageIsRefusedOrStaysWithinItsRange(ByteCodec codec) {
    int length = 4000;
    ByteBuffer good =
        Piece.of(ByteBuffer.wrap(Fixtures.text(2, length)), codec, compressor).bytes();
    Random random = new Random(3);
    int refused = 0;
    for (int round = 0; round < 2000; round++) {
      byte[] bad =
          Arrays.copyOf(
              good.array(), good.limit() - random.nextInt(2) * random.nextInt(good.limit()));
      bad[random.nextInt(bad.length)] = (byte) random.nextInt();
      byte[] into = new byte[3 * length];
      try {
        codec.expand(bad, 0, bad.length, into, length, length);
      } catch (IOException e) {
        refused++;
      }
      Arrays.fill(into, length, 2 * length, (byte) 0);
      assertThat(Arrays.mismatch(into, new byte[3 * length])).isEqualTo(-1);
    }
    assertThat(refused).isGreaterThan(1000);
  }

  @ParameterizedTest
  @CsvSource({
    "lz4, LZ4",
    "' ZSTD ', ZSTD",
    "snappy, LZ4",
    "org.apache.spark.io.LZFCompressionCodec, LZ4",
    "org.apache.spark.io.ZStdCompressionCodec, ZSTD"
  })
  void aNamedCodecIsUsedWhereverAnyIs(String name, ByteCodec expected) {
    Compressor named = new Compressor(Settings.empty().with(CODEC, name));
    assertThat(named.choose(Payload.SPILL, ByteCodec.LZ4)).isEqualTo(expected);
    assertThat(named.choose(Payload.SPILL, ByteCodec.ZSTD)).isEqualTo(expected);
    assertThat(named.choose(Payload.SPILL, ByteCodec.NONE)).isEqualTo(ByteCodec.NONE);
  }

  @Test
  void refusesAnUnknownCodec() {
    assertThatThrownBy(() -> new Compressor(Settings.empty().with(CODEC, "brotli")))
        .hasMessageContainingAll(CODEC, "brotli", "zstd");
    assertThatThrownBy(() -> ByteCodec.ofCode((byte) 3)).isInstanceOf(IOException.class);
  }

  @ParameterizedTest
  @CsvSource({
    "spark.shuffle.compress, MAP_OUTPUT",
    "spark.shuffle.spill.compress, SPILL",
    "spark.rdd.compress, CACHED",
    "spark.broadcast.compress, BROADCAST"
  })
  void eachSettingOverrulesForItsOwnBytesAlone(String key, Payload own) {
    Compressor never = new Compressor(Settings.empty().with(key, "false"));
    Compressor always = new Compressor(Settings.empty().with(key, " True"));
    for (Payload payload : Payload.values()) {
      assertThat(never.choose(payload, ByteCodec.LZ4) == ByteCodec.NONE).isEqualTo(payload == own);
      assertThat(always.choose(payload, ByteCodec.NONE) == ByteCodec.LZ4).isEqualTo(payload == own);
    }
  }
}
