/** Decides which pods to create and delete. It names no type of fabric8. */
package dev.firesteel.kubernetes.allocation;
