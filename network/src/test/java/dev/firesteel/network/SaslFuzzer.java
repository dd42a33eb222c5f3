package dev.firesteel.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import io.netty.channel.Channel;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.Map;

/** A Jazzer target: no bytes pass the server's handshake, and each refusal is an IOException. */
public final class SaslFuzzer {
  private static final Settings SETTINGS =
      Settings.of(Map.of("spark.authenticate.secret", "secret"));
  private static final SaslServerBootstrap BOOTSTRAP =
      new SaslServerBootstrap(new TransportConf(SETTINGS), new SecurityManager(SETTINGS));

  private SaslFuzzer() {}

  /** Offers the input as a whole first message, and as the token of a second one. */
  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    expectNoEntry(BOOTSTRAP.begin(loopback()), ByteBuffer.wrap(input));

    TransportServerBootstrap.Handshake challenged = BOOTSTRAP.begin(loopback());
    String challenge = Bytes.text(challenged.respond(message(new byte[0])));
    // The fuzzer cannot guess the nonce, and would get no further than the check of it.
    String nonce = challenge.split("nonce=\"")[1].split("\"")[0];
    String token = new String(input, ISO_8859_1).replace("NONCE", nonce);
    expectNoEntry(challenged, message(token.getBytes(ISO_8859_1)));
  }

  private static Channel loopback() {
    return channelFrom(new InetSocketAddress(InetAddress.getLoopbackAddress(), 1));
  }

  static Channel channelFrom(SocketAddress peer) {
    return new EmbeddedChannel() {
      @Override
      protected SocketAddress remoteAddress0() {
        return peer;
      }
    };
  }

  private static ByteBuffer message(byte[] token) {
    return new SaslMessage(SecurityManager.CLUSTER_ID, token).encode();
  }

  private static void expectNoEntry(
      TransportServerBootstrap.Handshake handshake, ByteBuffer request) {
    Throwable refusal = catchThrowable(() -> handshake.respond(request));
    if (refusal != null) {
      assertThat(refusal).isInstanceOf(IOException.class);
    }
    assertThat(handshake.isComplete()).isFalse();
  }
}
