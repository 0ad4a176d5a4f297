/* What one file gives to others, and takes from them. */
#ifndef FLOW_LINK_LISTING_H
#define FLOW_LINK_LISTING_H

#include "flow/translation.h"

/* `own` starts empty. */
void list_links(struct translation *translation, struct link_index *own);

#endif
