import java.util.List;
import java.util.Map;
import org.apache.spark.network.TransportContext;
import org.apache.spark.network.client.TransportClientFactory;
import org.apache.spark.network.sasl.SaslClientBootstrap;
import org.apache.spark.network.sasl.SecretKeyHolder;
import org.apache.spark.network.server.NoOpRpcHandler;
import org.apache.spark.network.util.MapConfigProvider;
import org.apache.spark.network.util.TransportConf;

/**
 * Runs on Apache Spark's own transport. Takes a port on loopback, tries the handshake there with
 * each secret that follows, and prints how it went.
 */
public final class SparkHandshake {
  private static final String ID = "sparkSaslUser";

  private record Credentials(String secret) implements SecretKeyHolder {
    @Override
    public String getSaslUser(String appId) {
      return ID;
    }

    @Override
    public String getSecretKey(String appId) {
      return secret;
    }
  }

  public static void main(String[] args) throws Exception {
    TransportConf conf =
        new TransportConf("rpc", new MapConfigProvider(Map.of("spark.rpc.io.mode", "NIO")));
    for (String secret : List.of(args).subList(1, args.length)) {
      SaslClientBootstrap sasl = new SaslClientBootstrap(conf, ID, new Credentials(secret));
      try (TransportContext context = new TransportContext(conf, new NoOpRpcHandler());
          TransportClientFactory clients = context.createClientFactory(List.of(sasl))) {
        clients.createClient("127.0.0.1", Integer.parseInt(args[0]));
        System.out.println("accepted");
      } catch (RuntimeException e) {
        e.printStackTrace();
        System.out.println("refused");
      }
    }
  }
}
