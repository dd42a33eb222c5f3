/**
 * Kerberos, proxy users and delegation tokens, on Hadoop's {@code UserGroupInformation}. It knows
 * nothing else of the bridge.
 */
package dev.firesteel.hadoop.security;
