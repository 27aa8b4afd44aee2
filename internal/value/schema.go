package value

import (
	"bytes"
	"encoding/json"
)

// A Schema is the part of an OpenAPI v3 schema that tells objects from lists.
type Schema struct {
	Type                 string             `json:"type,omitempty"`
	Properties           map[string]*Schema `json:"properties,omitempty"`
	AdditionalProperties *Schema            `json:"additionalProperties,omitempty"`
	Items                *Schema            `json:"items,omitempty"`
}

// UnmarshalJSON also takes true and false, which OpenAPI allows for
// additionalProperties, as a schema that says nothing.
func (s *Schema) UnmarshalJSON(data []byte) error {
	if bytes.Equal(data, []byte("true")) || bytes.Equal(data, []byte("false")) {
		return nil
	}
	type fields Schema
	return json.Unmarshal(data, (*fields)(s))
}

func (s *Schema) kind() Kind {
	switch {
	case s == nil:
		return Bare
	case s.Type == "object":
		return Object
	case s.Type == "array":
		return Array
	}
	return Bare
}

func (s *Schema) child(step Step) *Schema {
	if s == nil {
		return nil
	}
	if step.Index >= 0 {
		return s.Items
	}
	if p, ok := s.Properties[step.Key]; ok {
		return p
	}
	return s.AdditionalProperties
}
