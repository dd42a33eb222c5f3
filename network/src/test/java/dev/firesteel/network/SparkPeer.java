package dev.firesteel.network;

import dev.firesteel.common.Hosts;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.spark.network.TransportContext;
import org.apache.spark.network.buffer.ManagedBuffer;
import org.apache.spark.network.buffer.NioManagedBuffer;
import org.apache.spark.network.client.RpcResponseCallback;
import org.apache.spark.network.client.TransportClient;
import org.apache.spark.network.client.TransportClientFactory;
import org.apache.spark.network.sasl.SaslClientBootstrap;
import org.apache.spark.network.sasl.SaslServerBootstrap;
import org.apache.spark.network.sasl.SecretKeyHolder;
import org.apache.spark.network.server.RpcHandler;
import org.apache.spark.network.server.StreamManager;
import org.apache.spark.network.server.TransportServer;
import org.apache.spark.network.util.MapConfigProvider;
import org.apache.spark.network.util.TransportConf;

/** Apache Spark's own transport, which echoes, and serves the stream "data". */
final class SparkPeer extends RpcHandler implements SecretKeyHolder, AutoCloseable {
  static final byte[] DATA = Bytes.random(2_000_003);

  final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
  private final String secret;
  private final TransportConf conf =
      new TransportConf(
          "rpc",
          new MapConfigProvider(
              Map.of(
                  "spark.rpc.io.mode",
                  "NIO",
                  "spark.rpc.io.serverThreads",
                  "1",
                  "spark.rpc.io.clientThreads",
                  "1")));
  private final TransportContext context = new TransportContext(conf, this);
  private final List<AutoCloseable> resources = new ArrayList<>();

  SparkPeer(String secret) {
    this.secret = secret;
  }

  int listen() {
    TransportServer server =
        context.createServer(Hosts.LOOPBACK, 0, List.of(new SaslServerBootstrap(conf, this)));
    resources.add(server);
    return server.getPort();
  }

  TransportClient connect(int port) throws IOException, InterruptedException {
    TransportClientFactory factory =
        context.createClientFactory(List.of(new SaslClientBootstrap(conf, "sparkSaslUser", this)));
    resources.add(factory);
    return factory.createClient(Hosts.LOOPBACK, port);
  }

  @Override
  public void receive(TransportClient client, ByteBuffer request, RpcResponseCallback callback) {
    if (request.equals(Bytes.of("throw"))) {
      throw new IllegalStateException("thrown on request");
    }
    callback.onSuccess(ByteBuffer.wrap(Bytes.join(request)));
  }

  @Override
  public void receive(TransportClient client, ByteBuffer message) {
    messages.add(Bytes.text(message));
  }

  @Override
  public StreamManager getStreamManager() {
    return new StreamManager() {
      @Override
      public ManagedBuffer getChunk(long streamId, int chunkIndex) {
        throw new UnsupportedOperationException();
      }

      @Override
      public ManagedBuffer openStream(String streamId) {
        return streamId.equals("data") ? new NioManagedBuffer(ByteBuffer.wrap(DATA)) : null;
      }
    };
  }

  @Override
  public String getSaslUser(String appId) {
    return "sparkSaslUser";
  }

  @Override
  public String getSecretKey(String appId) {
    return secret;
  }

  @Override
  public void close() throws Exception {
    for (AutoCloseable resource : resources) {
      resource.close();
    }
    context.close();
  }
}
