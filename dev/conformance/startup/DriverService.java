// masters: local[1]
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * The driver's service binds a port, steps past taken ones, publishes the one it got, and lets it
 * go.
 */
public final class DriverService {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  public static void main(String[] args) throws IOException {
    SparkConf conf = new SparkConf().setMaster(args[0]).setAppName("ports");
    int port;
    try (JavaSparkContext sc = new JavaSparkContext(conf)) {
      port = sc.getConf().getInt("spark.driver.port", 0);
      System.out.println("host is set: " + sc.getConf().contains("spark.driver.host"));
      System.out.println("published port listens: " + listens(port));
    }
    System.out.println("listens after stop: " + listens(port));

    try (ServerSocket first = new ServerSocket(23_451, 1, LOOPBACK);
        ServerSocket second = new ServerSocket(23_452, 1, LOOPBACK);
        ServerSocket highest = new ServerSocket(65_535, 1, LOOPBACK)) {
      System.out.println("free port: " + start(conf, 23_450, 0));
      System.out.println("two taken, two retries: " + start(conf, 23_451, 2));
      System.out.println("two taken, one retry: " + start(conf, 23_451, 1));
      System.out.println("highest taken: " + start(conf, 65_535, 1));
      System.out.println("privileged port: " + start(conf, 80, 1));
    }
  }

  private static String start(SparkConf base, int port, int retries) {
    SparkConf conf =
        base.clone().set("spark.driver.port", "" + port).set("spark.port.maxRetries", "" + retries);
    try (JavaSparkContext sc = new JavaSparkContext(conf)) {
      return sc.getConf().get("spark.driver.port");
    } catch (IllegalArgumentException e) {
      return "IllegalArgumentException, names the range: "
          + e.getMessage().contains("between 1024 and 65535");
    } catch (Exception e) {
      return e.getClass().getSimpleName()
          + ", names the service: "
          + e.getMessage().contains("Service 'sparkDriver' failed after " + retries + " retries")
          + ", names the cure: "
          + e.getMessage().contains("spark.port.maxRetries");
    }
  }

  private static boolean listens(int port) {
    try (Socket socket = new Socket(LOOPBACK, port)) {
      return true;
    } catch (IOException refused) {
      return false;
    }
  }
}
