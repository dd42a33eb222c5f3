package dev.firesteel.yarn.master;

import dev.firesteel.common.Settings;
import dev.firesteel.hadoop.security.Delegation;
import dev.firesteel.hadoop.security.DelegationTokens;
import dev.firesteel.hadoop.security.Logins;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * How a cluster-mode driver proves who it is under Kerberos: with its keytab, or else with the
 * submitted tokens. Either lies in a private file in the container's folder while the driver runs.
 */
final class DriverCredentials {
  private static final Path FILE = Path.of("__spark_credentials__").toAbsolutePath();

  private DriverCredentials() {}

  /** In the ApplicationMaster, with the settings and the variables that the driver will get. */
  static void provide(byte[] keytab, Map<String, String> settings, Map<String, String> variables)
      throws IOException {
    // The container's own file also has the application's secret and the token for its containers.
    variables.remove(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION);
    if (keytab.length > 0) {
      write(keytab);
      Logins.putKeytab(settings, FILE);
    } else if (UserGroupInformation.isSecurityEnabled()
        && Logins.keytab(Settings.of(settings)).isEmpty()) {
      write(
          DelegationTokens.toBytes(
              DelegationTokens.toPassOn(UserGroupInformation.getCurrentUser())));
      variables.put(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION, FILE.toString());
    }
  }

  /** In the driver. The node's account may be another user's, with a ticket of its own. */
  static void assume() throws IOException {
    if (System.getenv(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION) != null) {
      Delegation.withKerberos(
              Objects.requireNonNull(System.getenv("SPARK_USER")),
              new Configuration(),
              DelegationTokens.fromBytes(Files.readAllBytes(FILE)))
          .assume();
    }
  }

  static void delete() throws IOException {
    Files.deleteIfExists(FILE);
  }

  private static void write(byte[] content) throws IOException {
    Files.createFile(
        FILE, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    Files.write(FILE, content);
  }
}
