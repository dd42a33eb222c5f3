package dev.firesteel.yarn.launch;

import dev.firesteel.hadoop.security.DelegationTokens;
import dev.firesteel.rpc.Protocol;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * What a container gets in YARN's credentials, which only its own user can read and no log shows.
 * The settings travel here as well as the secret, since they may hold keys to a file system.
 */
public sealed interface Handover {
  Protocol<Handover> PROTOCOL = Protocol.of(Handover.class);

  /** Ends with the version of the format. */
  String KEY = "firesteel.handover.3";

  /** A ResourceManager may have to store it in one ZooKeeper node. */
  int MAX_BYTES = 512 << 10;

  /**
   * @param secret the driver's, or "" with authentication off
   * @param keytab a cluster-mode driver's, or empty. Executors could read a staged one.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record ToMaster(String secret, byte[] keytab, ApplicationPlan plan) implements Handover {
    @Override
    public String toString() {
      return "ToMaster";
    }
  }

  /** The secret is the application's, or "" with authentication off. */
  record ToExecutor(String secret) implements Handover {
    @Override
    public String toString() {
      return "ToExecutor";
    }
  }

  /** In the form of Hadoop's token files. */
  default byte[] toCredentials(Credentials tokens) throws IOException {
    ByteBuffer encoded = PROTOCOL.encode(this, MAX_BYTES);
    byte[] bytes = new byte[encoded.remaining()];
    encoded.get(bytes);
    Credentials credentials = new Credentials(tokens);
    credentials.addSecretKey(new Text(KEY), bytes);
    return DelegationTokens.toBytes(credentials);
  }

  static Handover ofThisContainer() throws IOException {
    String file =
        Objects.requireNonNull(
            System.getenv(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION),
            "Only a NodeManager can start this class.");
    Credentials credentials = DelegationTokens.fromBytes(Files.readAllBytes(Path.of(file)));
    byte[] bytes = credentials.getSecretKey(new Text(KEY));
    if (bytes == null) {
      throw new IOException(
          "This container runs another release of Firesteel than the one that submitted it."
              + " Update the jars in spark.yarn.jars or spark.yarn.archive.");
    }
    return PROTOCOL.decode(ByteBuffer.wrap(bytes));
  }
}
