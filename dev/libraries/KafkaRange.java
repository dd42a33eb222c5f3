// libraries: org.apache.kafka:kafka_2.13:3.9.2
// libraries: org.apache.spark:spark-streaming-kafka-0-10_2.13:3.5.1
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Time;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.streaming.kafka010.KafkaUtils;
import org.apache.spark.streaming.kafka010.LocationStrategies;
import org.apache.spark.streaming.kafka010.OffsetRange;

/** Spark's Kafka connector reads ranges of offsets as an RDD, from a broker in this process. */
public final class KafkaRange {
  public static void main(String[] args) throws Exception {
    String address = "127.0.0.1:" + freePort();
    KafkaRaftServer broker = startBroker(address, Path.of(args[1]));
    try (JavaSparkContext sc =
        new JavaSparkContext(new SparkConf().setMaster(args[0]).setAppName("kafka"))) {
      Map<String, Object> client = new HashMap<>(Map.of("bootstrap.servers", address));
      try (var producer =
          new KafkaProducer<>(client, new StringSerializer(), new StringSerializer())) {
        for (int i = 0; i < 1000; i++) {
          producer.send(new ProducerRecord<>("visits", i % 2, "page" + i % 3, "visit " + i));
        }
      }
      client.put("key.deserializer", StringDeserializer.class);
      client.put("value.deserializer", StringDeserializer.class);
      client.put("group.id", "ranges");
      OffsetRange[] ranges = {
        OffsetRange.create("visits", 0, 0, 500), OffsetRange.create("visits", 1, 100, 300)
      };
      var visits =
          KafkaUtils.<String, String>createRDD(
              sc, client, ranges, LocationStrategies.PreferConsistent());
      System.out.println(new TreeMap<>(visits.map(visit -> visit.key()).countByValue()));
      System.out.println(visits.map(visit -> visit.value()).take(2));
    } finally {
      broker.shutdown();
    }
  }

  private static KafkaRaftServer startBroker(String address, Path folder) throws Exception {
    String controller = "127.0.0.1:" + freePort();
    Path file =
        Files.write(
            folder.resolve("broker.properties"),
            List.of(
                "process.roles=broker,controller",
                "node.id=1",
                "num.partitions=2",
                "controller.quorum.voters=1@" + controller,
                "controller.listener.names=CONTROLLER",
                "listeners=PLAINTEXT://" + address + ",CONTROLLER://" + controller,
                "log.dirs=" + folder.resolve("log")));
    StorageTool.execute(
        new String[] {"format", "-t", Uuid.randomUuid().toString(), "-c", file.toString()},
        new PrintStream(OutputStream.nullOutputStream()));
    Properties settings = new Properties();
    try (var in = Files.newInputStream(file)) {
      settings.load(in);
    }
    KafkaRaftServer broker = new KafkaRaftServer(KafkaConfig.fromProps(settings), Time.SYSTEM);
    broker.startup();
    return broker;
  }

  private static int freePort() throws Exception {
    try (ServerSocket socket = new ServerSocket(0)) {
      return socket.getLocalPort();
    }
  }
}
