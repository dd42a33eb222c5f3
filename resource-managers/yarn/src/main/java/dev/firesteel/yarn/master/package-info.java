/**
 * What runs in containers: the ApplicationMaster, and the main classes of a cluster-mode driver and
 * of an executor. It uses {@code launch}.
 */
package dev.firesteel.yarn.master;
