package dev.firesteel.dev.programs;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.SequenceFileOutputFormat;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.SerializableConfiguration;
import scala.Tuple2;

/**
 * Writes and reads a folder of a secured HDFS, and notes what it saw in a local file. Its arguments
 * are that file, the folder, and what is to happen between the writing and the reading.
 */
public final class UsesKerberos {
  private UsesKerberos() {}

  public static void main(String[] args) throws Exception {
    List<String> facts = new ArrayList<>();
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
      Path folder = new Path(args[1]);
      JavaRDD<String> words = context.parallelize(List.of("a", "b", "c"), 1);
      words.saveAsTextFile(folder + "/text");
      FileSystem hdfs = folder.getFileSystem(context.hadoopConfiguration());
      if (args[2].equals("token-expires")) {
        facts.add(outliveToken(context, hdfs.getUri()));
      } else if (args[2].equals("ticket-expires")) {
        // The driver borrows the tokens then.
        while (UserGroupInformation.getCurrentUser().getTokens().isEmpty()) {
          Thread.sleep(100);
        }
      }
      JobConf job = new JobConf(context.hadoopConfiguration());
      Text service = new Text("OTHER_SERVICE");
      job.getCredentials()
          .addToken(service, new Token<>(new byte[8], new byte[8], service, service));
      context
          .textFile(folder + "/text")
          .mapToPair(word -> new Tuple2<>(new Text(word), new IntWritable(1)))
          .saveAsHadoopFile(
              folder + "/pairs",
              Text.class,
              IntWritable.class,
              SequenceFileOutputFormat.class,
              job);
      facts.add(
          "read " + context.sequenceFile(folder + "/pairs", Text.class, IntWritable.class).count());
      facts.add("owner " + hdfs.getFileStatus(new Path(folder, "pairs/part-00000")).getOwner());
      facts.add("sparkUser " + context.sparkUser());
      facts.add("pool " + ForkJoinPool.commonPool().submit(UsesKerberos::user).get());
      facts.addAll(words.mapPartitions(any -> ofExecutor().iterator()).collect());
    }
    Files.write(java.nio.file.Path.of(args[0]), facts);
  }

  private static String user() throws IOException {
    return UserGroupInformation.getCurrentUser().getShortUserName();
  }

  private static List<String> ofExecutor() throws IOException {
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    List<String> facts = new ArrayList<>();
    facts.add("executor has ticket " + user.hasKerberosCredentials());
    facts.add("executor knows keytab " + SparkEnv.get().conf().contains("spark.kerberos.keytab"));
    facts.add(
        "executor has the job's token "
            + (user.getCredentials().getToken(new Text("OTHER_SERVICE")) != null));
    for (Token<?> token : user.getTokens()) {
      facts.add("token " + token.getKind() + " " + token.encodeToUrlString());
    }
    return facts;
  }

  /** One task goes on using the file system until its first token is refused. */
  private static String outliveToken(JavaSparkContext context, URI root) {
    SerializableConfiguration conf = new SerializableConfiguration(context.hadoopConfiguration());
    JavaRDD<Integer> one = context.parallelize(List.of(1), 1);
    String refusal = one.map(any -> awaitRefusal(root, conf.value())).first();
    // The executor that replaces this one starts after the first token's end.
    one.foreach(
        any -> {
          if (TaskContext.get().attemptNumber() == 0) {
            Runtime.getRuntime().halt(1);
          }
        });
    return refusal;
  }

  private static String awaitRefusal(URI root, Configuration conf) throws Exception {
    FileSystem hdfs = FileSystem.get(root, conf);
    UserGroupInformation frozen = UserGroupInformation.createRemoteUser(user());
    frozen.addToken(
        UserGroupInformation.getCurrentUser()
            .getCredentials()
            .getToken(SecurityUtil.buildTokenService(root)));
    PrivilegedExceptionAction<FileSystem> open = () -> FileSystem.get(root, conf);
    FileSystem withFirstToken = frozen.doAs(open);
    while (true) {
      Thread.sleep(700);
      hdfs.getFileStatus(hdfs.getHomeDirectory());
      try {
        withFirstToken.getFileStatus(hdfs.getHomeDirectory());
      } catch (IOException refused) {
        hdfs.getFileStatus(hdfs.getHomeDirectory());
        return "first token expired " + refused.getMessage().contains("expired");
      }
    }
  }
}
