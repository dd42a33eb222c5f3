package dev.firesteel.hadoop.security;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedAction;
import java.util.List;
import java.util.Objects;
import javax.security.auth.Subject;
import javax.security.auth.kerberos.KerberosTicket;
import javax.security.sasl.SaslException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.authentication.util.SubjectUtil;
import org.slf4j.LoggerFactory;

/** A user's Kerberos ticket, and what to tell a user whom a service has turned away. */
public final class Tickets {
  private static final String CURE = " Run kinit, or give --principal and --keytab.";

  private Tickets() {}

  /** A proxy user has the ticket of whoever acts for it. */
  static boolean isCurrent(UserGroupInformation user) {
    PrivilegedAction<Subject> own = SubjectUtil::current;
    return UserGroupInformation.getRealUserOrSelf(user)
        .doAs(own)
        .getPrivateCredentials(KerberosTicket.class)
        .stream()
        .anyMatch(ticket -> ticket.isCurrent() && isForTheKdc(ticket));
  }

  private static boolean isForTheKdc(KerberosTicket ticket) {
    return String.valueOf(ticket.getServer()).startsWith("krbtgt/");
  }

  /** Replaces a ticket that has expired, if the keytab or the cache gives another. */
  static void refresh(UserGroupInformation user) {
    UserGroupInformation holder = UserGroupInformation.getRealUserOrSelf(user);
    try {
      if (holder.isFromKeytab() && !isCurrent(holder)) {
        holder.forceReloginFromKeytab();
      } else if (holder.hasKerberosCredentials() && !isCurrent(holder)) {
        holder.forceReloginFromTicketCache();
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(Tickets.class).debug("There is no new ticket.", e);
    }
  }

  /** The cause of a failed call to one of Hadoop's services, with the cure if there is one. */
  public static String explain(Exception failure, UserGroupInformation user) {
    List<Throwable> chain = ExceptionUtils.getThrowableList(failure);
    String cause = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    UserGroupInformation holder = user.getRealUser();
    if (holder != null && cause.matches(".*(not allowed to impersonate|for super-user).*")) {
      return ("%s may not act for the proxy user %s. The cluster's core-site.xml has to allow that"
              + " in hadoop.proxyuser.%s.hosts and .users or .groups. (%s)")
          .formatted(holder.getUserName(), user.getUserName(), holder.getShortUserName(), cause);
    }
    boolean isUnknown =
        chain.stream()
            .anyMatch(
                link -> link instanceof SaslException || link instanceof AccessControlException);
    return isUnknown && UserGroupInformation.isSecurityEnabled() && !isCurrent(user)
        ? whyNone(user)
        : cause;
  }

  static String whyNone(UserGroupInformation user) {
    UserGroupInformation holder = UserGroupInformation.getRealUserOrSelf(user);
    if (holder.getAuthenticationMethod() == UserGroupInformation.AuthenticationMethod.TOKEN) {
      return "This process has only the delegation tokens that it was given. Name every file system"
          + " in spark.kerberos.access.hadoopFileSystems, or give --principal and --keytab.";
    }
    if (holder.isFromKeytab()) {
      return "The Kerberos ticket of %s has expired, and the KDC gives no other for the keytab."
          .formatted(holder.getUserName());
    }
    if (holder.hasKerberosCredentials()) {
      return "The Kerberos ticket of " + holder.getUserName() + " has expired." + CURE;
    }
    String cache =
        Objects.requireNonNullElse(
                System.getenv("KRB5CCNAME"), "/tmp/krb5cc_" + new UnixSystem().getUid())
            .replaceFirst("^FILE:", "");
    if (cache.matches("[A-Z]+:.*")) {
      return "Java cannot read the ticket cache %s. Set KRB5CCNAME to a file's path.%s"
          .formatted(cache, CURE);
    }
    return Files.exists(Path.of(cache))
        ? "The Kerberos ticket in " + cache + " has expired, or cannot be read." + CURE
        : "There is no Kerberos ticket in " + cache + "." + CURE;
  }
}
