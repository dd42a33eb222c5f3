package dev.firesteel.hadoop.security;

import static org.apache.hadoop.fs.CommonConfigurationKeys.HADOOP_SECURITY_TOKEN_SERVICE_USE_IP;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.SaslRpcServer.AuthMethod;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.authentication.util.KerberosUtil;

/**
 * All that a process without a ticket needs to act as a user.
 *
 * @param realm the default one, or "" if the cluster has no Kerberos
 * @param namesServicesByAddress whether tokens are filed under IP addresses, or host names
 */
public record Delegation(
    String user, String realm, boolean namesServicesByAddress, Credentials tokens) {

  static Delegation of(String user, Configuration configuration, Credentials tokens) {
    return UserGroupInformation.isSecurityEnabled()
        ? withKerberos(user, configuration, tokens)
        : new Delegation(user, "", true, tokens);
  }

  public static Delegation withKerberos(
      String user, Configuration configuration, Credentials tokens) {
    Logins.followKrb5Variable();
    return new Delegation(
        user,
        Objects.requireNonNull(KerberosUtil.getDefaultRealmProtected()),
        configuration.getBoolean(HADOOP_SECURITY_TOKEN_SERVICE_USE_IP, true),
        tokens);
  }

  public static Delegation fromBytes(byte[] bytes) throws IOException {
    DataInputBuffer in = new DataInputBuffer();
    in.reset(bytes, bytes.length);
    Credentials tokens = new Credentials();
    tokens.readFields(in);
    return new Delegation(in.readUTF(), in.readUTF(), in.readBoolean(), tokens);
  }

  byte[] toBytes() throws IOException {
    DataOutputBuffer out = new DataOutputBuffer();
    tokens.write(out);
    out.writeUTF(user);
    out.writeUTF(realm);
    out.writeBoolean(namesServicesByAddress);
    return Arrays.copyOf(out.getData(), out.getLength());
  }

  /** Makes the user this JVM's login user, which it returns. */
  public UserGroupInformation assume() {
    if (!realm.isEmpty()) {
      supplyRealm();
      Configuration configuration = new Configuration();
      configuration.set(Logins.AUTHENTICATION, "kerberos");
      configuration.setBoolean(HADOOP_SECURITY_TOKEN_SERVICE_USE_IP, namesServicesByAddress);
      Logins.turnKerberosOn(configuration);
    }
    UserGroupInformation assumed =
        UserGroupInformation.createRemoteUser(
            user, realm.isEmpty() ? AuthMethod.SIMPLE : AuthMethod.TOKEN);
    assumed.addCredentials(tokens);
    UserGroupInformation.setLoginUser(assumed);
    return assumed;
  }

  /** Hadoop insists on a default realm though it asks no KDC, and an image has no krb5.conf. */
  private void supplyRealm() {
    Logins.followKrb5Variable();
    boolean hasOwn =
        System.getProperty(Logins.KRB5_PROPERTY) != null
            || System.getProperty("java.security.krb5.realm") != null
            || Files.exists(Path.of(System.getProperty("java.home"), "conf/security/krb5.conf"))
            || Files.exists(Path.of("/etc/krb5.conf"));
    if (!hasOwn) {
      System.setProperty("java.security.krb5.realm", realm);
      System.setProperty("java.security.krb5.kdc", "localhost");
    }
  }

  @Override
  public String toString() {
    return user;
  }
}
