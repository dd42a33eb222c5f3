package dev.firesteel.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.spark.network.buffer.ManagedBuffer;
import org.apache.spark.network.client.ChunkReceivedCallback;
import org.apache.spark.network.client.StreamCallback;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Talks to the real spark-network-common, as its server and as its client. */
class SparkCompatibilityTest {
  private static final long PATIENCE_MILLIS = Node.PATIENCE.toMillis();

  /** Spark's Base64 breaks a line after each 57 bytes. */
  static Stream<String> secrets() {
    return Stream.of("sécret", "s".repeat(57), "s".repeat(58), "s".repeat(114), "s".repeat(256));
  }

  @ParameterizedTest
  @MethodSource("secrets")
  void bothHandshakesPass(String secret) throws Exception {
    try (SparkPeer spark = new SparkPeer(secret);
        Node ours = new Node(secret)) {
      assertThat(spark.connect(ours.listen()).sendRpcSync(Bytes.of("in"), PATIENCE_MILLIS))
          .isEqualTo(Bytes.of("in"));
      assertThat(ours.connect(spark.listen()).sendRpc(Node.PATIENCE, Bytes.of("out")).join())
          .isEqualTo(Bytes.of("out"));
    }
  }

  @Test
  void bothHandshakesFailWithAWrongSecret() throws Exception {
    try (SparkPeer spark = new SparkPeer("one");
        Node ours = new Node("other")) {
      assertThatThrownBy(() -> spark.connect(ours.listen()))
          .hasStackTraceContaining("Mismatched response.");
      assertThatThrownBy(() -> ours.connect(spark.listen()))
          .hasCauseInstanceOf(AuthenticationException.class)
          .hasMessageContaining("Mismatched response.");
    }
  }

  @Test
  void sparksClientIsServed() throws Exception {
    try (SparkPeer spark = new SparkPeer("secret");
        Node ours = new Node("secret")) {
      var client = spark.connect(ours.listen());
      ours.handler.offer("data", SparkPeer.DATA);
      Download data = new Download();
      Download missing = new Download();
      Download chunk = new Download();

      client.send(Bytes.of("one way"));
      client.stream("data", data);
      client.stream("missing", missing);
      client.fetchChunk(7, 3, chunk);

      assertThat(client.sendRpcSync(ByteBuffer.wrap(SparkPeer.DATA), PATIENCE_MILLIS))
          .isEqualTo(ByteBuffer.wrap(SparkPeer.DATA));
      assertThatThrownBy(() -> client.sendRpcSync(Bytes.of("throw"), PATIENCE_MILLIS))
          .hasRootCauseMessage("thrown on request");
      assertThat(ours.handler.messages).containsExactly("one way");
      assertThat(data.result.join()).isEqualTo(SparkPeer.DATA);
      assertThatThrownBy(missing.result::join)
          .hasRootCauseMessage("Stream 'missing' was not found.");
      assertThatThrownBy(chunk.result::join)
          .hasMessageContainingAll("streamId=7,chunkIndex=3", "no chunks");
    }
  }

  @Test
  void sparksServerServesUs() throws Exception {
    try (SparkPeer spark = new SparkPeer("secret");
        Node ours = new Node("secret")) {
      TransportClient client = ours.connect(spark.listen());

      client.send(Bytes.of("one way"));

      assertThat(spark.messages.take()).isEqualTo("one way");
      assertThat(client.stream("data").readAllBytes()).isEqualTo(SparkPeer.DATA);
      assertThatThrownBy(client.stream("missing")::read)
          .hasMessage("Stream 'missing' was not found.");
      assertThat(client.sendRpc(Node.PATIENCE, ByteBuffer.wrap(SparkPeer.DATA)).join())
          .isEqualTo(ByteBuffer.wrap(SparkPeer.DATA));
      assertThatThrownBy(client.sendRpc(Node.PATIENCE, Bytes.of("throw"))::join)
          .hasCauseInstanceOf(RemoteFailureException.class)
          .hasMessageContaining("thrown on request");
    }
  }

  private static final class Download implements StreamCallback, ChunkReceivedCallback {
    final CompletableFuture<byte[]> result = new CompletableFuture<>();
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    @Override
    public void onData(String streamId, ByteBuffer data) {
      bytes.writeBytes(Bytes.join(data));
    }

    @Override
    public void onComplete(String streamId) {
      result.complete(bytes.toByteArray());
    }

    @Override
    public void onFailure(String streamId, Throwable cause) {
      result.completeExceptionally(cause);
    }

    @Override
    public void onSuccess(int chunkIndex, ManagedBuffer buffer) {
      result.complete(new byte[0]);
    }

    @Override
    public void onFailure(int chunkIndex, Throwable cause) {
      result.completeExceptionally(cause);
    }
  }
}
