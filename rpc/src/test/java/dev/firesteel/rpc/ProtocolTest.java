package dev.firesteel.rpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ProtocolTest {
  private static ByteBuffer encode(Sample message) {
    return Sample.PROTOCOL.encode(message, 1 << 20);
  }

  private static Sample.Tree nest(int depth) {
    return depth == 1 ? new Sample.Leaf() : new Sample.Branch(List.of(nest(depth - 1)));
  }

  @ParameterizedTest
  @MethodSource("dev.firesteel.rpc.Sample#examples")
  void everyKindOfComponentSurvives(Sample message) throws ProtocolException {
    assertThat(Sample.PROTOCOL.decode(encode(message)))
        .usingRecursiveComparison()
        .isEqualTo(message);
  }

  @ParameterizedTest
  @MethodSource("dev.firesteel.rpc.Sample#examples")
  void refusesAMessageThatIsCutShortOrRunsOn(Sample message) {
    ByteBuffer whole = encode(message);
    for (int length = 0; length <= whole.limit() + 1; length++) {
      ByteBuffer other = ByteBuffer.wrap(Arrays.copyOf(whole.array(), length));
      if (length != whole.limit()) {
        assertThatThrownBy(() -> Sample.PROTOCOL.decode(other))
            .isInstanceOf(ProtocolException.class);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("dev.firesteel.rpc.Sample#examples")
  void survivesDamageToAnyByte(Sample message) throws ProtocolException {
    ByteBuffer whole = encode(message);
    for (int i = 0; i < whole.limit(); i++) {
      for (int value : new int[] {0, 1, 2, 0x7E, 0x80, 0xFF}) {
        byte[] damaged = Arrays.copyOf(whole.array(), whole.limit());
        damaged[i] = (byte) value;
        ProtocolFuzzer.fuzzerTestOneInput(damaged);
      }
    }
  }

  @Property(seed = "7", tries = 200)
  void anyNumbersSurvive(@ForAll byte[] bytes, @ForAll int[] ints, @ForAll long[] longs)
      throws ProtocolException {
    Sample.Numbers read =
        (Sample.Numbers) Sample.PROTOCOL.decode(encode(new Sample.Numbers(bytes, ints, longs)));

    assertThat(read.bytes()).isEqualTo(bytes);
    assertThat(read.ints()).isEqualTo(ints);
    assertThat(read.longs()).isEqualTo(longs);
  }

  @Test
  void setsKeepTheirOrder() throws ProtocolException {
    Sample sent =
        new Sample.Containers(List.of(), new LinkedHashSet<>(List.of("z", "a", "m")), Map.of());

    assertThat(((Sample.Containers) Sample.PROTOCOL.decode(encode(sent))).set())
        .containsExactly("z", "a", "m")
        .isUnmodifiable();
  }

  @Test
  void aReplyHasTheTypeThatItsRequestNames() throws ProtocolException {
    Sample.Containers request = new Sample.Containers(List.of(), Set.of(), Map.of());
    Map<Integer, Sample.Tree> reply = Map.of(1, nest(3));

    assertThat(
            Sample.PROTOCOL.decodeReply(request, Sample.PROTOCOL.encodeReply(request, reply, 100)))
        .isEqualTo(reply);
  }

  @Test
  void refusesACountThatTheBytesCannotBack() {
    WireOutput out = new WireOutput(100);
    out.writeByte(encode(new Sample.Numbers(new byte[0], new int[0], new long[0])).get());
    out.writeNumber(Integer.MAX_VALUE);

    assertThatThrownBy(() -> Sample.PROTOCOL.decode(out.toBuffer()))
        .hasMessage("A message claims 2147483647 values in 0 bytes");
  }

  @Test
  void bothEndsRefuseDeepNesting() throws ProtocolException {
    assertThat(Sample.PROTOCOL.decode(encode(nest(64)))).isEqualTo(nest(64));
    assertThatThrownBy(() -> encode(nest(65))).hasMessageContaining("more than 64 deep");

    ByteBuffer endless = ByteBuffer.allocate(200_000);
    ByteBuffer branchOfOne = encode(nest(2));
    endless.put(branchOfOne.get(0));
    while (endless.remaining() >= 2) {
      endless.put(branchOfOne.get(1)).put(encode(nest(3)).get(2));
    }
    assertThatThrownBy(() -> Sample.PROTOCOL.decode(endless.flip()))
        .isInstanceOf(ProtocolException.class)
        .hasMessageContaining("more than 64 deep");
  }

  @Test
  void aRecordsOwnChecksHold() {
    ByteBuffer zero = encode(new Sample.Positive(1)).put(1, (byte) 0);

    assertThatThrownBy(() -> Sample.PROTOCOL.decode(zero))
        .isInstanceOf(ProtocolException.class)
        .hasMessageContaining("not positive");
  }

  @Test
  void saysWhatCannotTravel() {
    record Anything(Object value) {}

    assertThatThrownBy(() -> encode(new Sample.Branch(null)))
        .hasMessageContaining("Branch.children is null");
    assertThatThrownBy(() -> encode(new Sample.Numbers(new byte[1 << 20], new int[0], new long[0])))
        .hasMessageContainingAll("Cannot send Numbers", "spark.rpc.message.maxSize");
    assertThatThrownBy(() -> Protocol.of(Anything.class).encode(new Anything(1), 100))
        .hasMessageContaining("java.lang.Object has no codec");
    assertThatThrownBy(() -> Protocol.of(Runnable.class).encode(() -> {}, 100))
        .hasMessageContaining("sealed interface");
  }
}
