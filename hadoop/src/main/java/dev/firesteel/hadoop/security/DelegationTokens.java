package dev.firesteel.hadoop.security;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.io.HadoopLogin;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.security.AMRMTokenIdentifier;

/** Obtains delegation tokens, and turns them into bytes and back. */
public final class DelegationTokens {
  private DelegationTokens() {}

  /** Adds those of a file system's tokens, and of its key server's, that are not held yet. */
  public static void obtain(
      UserGroupInformation user,
      URI root,
      Configuration configuration,
      String renewer,
      Credentials held)
      throws IOException {
    Tickets.refresh(user);
    try {
      as(
          user,
          () -> {
            // The shared client would keep these settings, whatever the program sets later.
            try (FileSystem client = FileSystem.newInstance(root, configuration)) {
              return client.addDelegationTokens(renewer, held);
            }
          });
    } catch (IOException | IllegalArgumentException e) {
      throw new IOException(
          "Cannot obtain a delegation token for " + root + ": " + Tickets.explain(e, user), e);
    }
  }

  public static URI rootOf(Path path, Configuration configuration) {
    URI given = path.toUri();
    URI standard = FileSystem.getDefaultUri(configuration);
    boolean isStandard =
        given.getScheme() == null
            || (given.getAuthority() == null && given.getScheme().equals(standard.getScheme()));
    URI place = isStandard ? standard : given;
    return new Path(place.getScheme(), place.getAuthority(), "/").toUri();
  }

  /** Those of {@code spark.kerberos.access.hadoopFileSystems}. */
  public static List<URI> listedRoots(Settings settings, Configuration configuration) {
    return rootsIn(HadoopLogin.FILE_SYSTEMS, settings, configuration);
  }

  public static List<URI> rootsIn(
      Setting<List<String>> list, Settings settings, Configuration configuration) {
    return settings.get(list).stream()
        .map(
            entry -> {
              if (!entry.contains(":/")) {
                throw new IllegalArgumentException(
                    "%s names '%s'. Give a URL such as hdfs://host:8020.".formatted(list, entry));
              }
              return rootOf(new Path(entry), configuration);
            })
        .toList();
  }

  /** A user's tokens without its secret keys, and without an ApplicationMaster's own token. */
  public static Credentials toPassOn(UserGroupInformation user) {
    Credentials passed = new Credentials();
    user.getCredentials()
        .getTokenMap()
        .forEach(
            (alias, token) -> {
              if (!token.getKind().equals(AMRMTokenIdentifier.KIND_NAME)) {
                passed.addToken(alias, token);
              }
            });
    return passed;
  }

  /** In the form of Hadoop's token files. */
  public static byte[] toBytes(Credentials credentials) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    credentials.writeTokenStorageToStream(new DataOutputStream(out));
    return out.toByteArray();
  }

  public static Credentials fromBytes(byte[] bytes) throws IOException {
    Credentials credentials = new Credentials();
    credentials.readTokenStorageStream(new DataInputStream(new ByteArrayInputStream(bytes)));
    return credentials;
  }

  static <T> T as(UserGroupInformation user, PrivilegedExceptionAction<T> action)
      throws IOException {
    try {
      return user.doAs(action);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for a delegation token.");
    }
  }
}
