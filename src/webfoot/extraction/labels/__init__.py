"""From what a person typed or marked to the places on the page that it means."""
