"""The one way to parse XML. Nothing outside the document is ever read."""

from typing import Any

from lxml import etree

Element = Any
XmlError = etree.LxmlError


class _NothingOutside(etree.Resolver):
    """libxml2 loads a document's DTD in some modes whatever it is told, so it gets an empty one."""

    def resolve(self, _url: object, _id: object, context: object) -> Any:
        return self.resolve_string("", context)


def xml_parser(**options: Any) -> Any:
    """Make a parser. It does not mind an id that stands twice, as real files have them."""
    parser = etree.XMLParser(
        resolve_entities="internal", no_network=True, collect_ids=False, **options
    )
    parser.resolvers.add(_NothingOutside())
    return parser


def parse_xml(content: bytes, *, keeps_comments: bool = False) -> Element:
    """Give a document's root."""
    return etree.fromstring(content, xml_parser(remove_comments=not keeps_comments))
