// @generated from sksl.pest by `cargo xtask bless`. Edit the grammar, not this.

use pest::ParseResult;
/// The bytes that stand for tokens.
pub mod class {
	/// The end of the input.
	pub const END: u8 = 0u8;
	pub const NAME: u8 = b'a';
	pub const LITERAL: u8 = b'b';
	pub const DOT_NUMBER: u8 = b'c';
	pub const INCREMENT: u8 = b'd';
	pub const NEGATION: u8 = b'e';
	pub const SIGN: u8 = b'f';
	pub const OPERATOR: u8 = b'g';
	pub const OPERATOR_EQUALS: u8 = b'h';
	pub const MODIFIER: u8 = b'm';
	pub const LAYOUT: u8 = b'n';
	pub const DIRECTIVE: u8 = b'#';
	pub const IF: u8 = b'A';
	pub const ELSE: u8 = b'B';
	pub const FOR: u8 = b'C';
	pub const WHILE: u8 = b'D';
	pub const DO: u8 = b'E';
	pub const SWITCH: u8 = b'F';
	pub const CASE: u8 = b'G';
	pub const DEFAULT: u8 = b'H';
	pub const RETURN: u8 = b'I';
	pub const JUMP: u8 = b'J';
	pub const STRUCT: u8 = b'K';
	pub const L_PAREN: u8 = b'(';
	pub const R_PAREN: u8 = b')';
	pub const L_BRACKET: u8 = b'[';
	pub const R_BRACKET: u8 = b']';
	pub const L_BRACE: u8 = b'{';
	pub const R_BRACE: u8 = b'}';
	pub const SEMICOLON: u8 = b';';
	pub const COLON: u8 = b':';
	pub const COMMA: u8 = b',';
	pub const DOT: u8 = b'.';
	pub const QUESTION: u8 = b'?';
	pub const EQUALS: u8 = b'=';
}
/// The rules that give pairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rule {
	directive,
	only_modifiers,
	modifiers,
	brackets,
	variables,
	function,
	parameter,
	structure,
	interface_block,
	block,
	expression_statement,
	empty_statement,
	return_statement,
	jump_statement,
	if_statement,
	while_statement,
	do_statement,
	for_statement,
	switch_statement,
	case,
	group,
	prefix,
	arguments,
	member,
	number_swizzle,
	postfix,
	conditional,
	missing_declaration,
	missing_expression,
	missing_statement,
	missing_name,
	missing_type,
	missing_integer,
	missing_separator,
	missing_colon,
	missing_while,
	missing_close_paren,
	missing_close_bracket,
	missing_close_brace,
	missing_semicolon,
	missing_open_paren,
	missing_open_brace,
	missing_body,
	missing_case,
	unclosed_header,
	unclosed_layout,
	brace_initializer,
	braced_values,
	local_struct,
	stray_statement,
	stray_field,
	stray_global,
	too_deep,
}
pub type State<'i> = Box<pest::ParserState<'i, Rule>>;
/// The class of the token that lies `offset` tokens ahead.
#[inline(always)]
fn peek(state: &State<'_>, offset: usize) -> u8 {
	let here = state.position();
	let input = here.span(here).get_input().as_bytes();
	input.get(here.pos() + offset).copied().unwrap_or(class::END)
}
pub fn program(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.repeat(|state| {
			(match peek(&state, 0) {
				class::NAME => global(state),
				class::DIRECTIVE => directive(state),
				class::STRUCT => structure(state),
				class::SEMICOLON => only_modifiers(state),
				class::END => Err(state),
				class::MODIFIER | class::LAYOUT => declaration(state),
				_ => stray_global(state),
			})
		})
}
pub fn declaration(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::NAME => global(state),
		class::DIRECTIVE => directive(state),
		class::STRUCT => structure(state),
		class::SEMICOLON => only_modifiers(state),
		class::END => Err(state),
		class::MODIFIER | class::LAYOUT => {
			modifiers(state)
				.and_then(|state| {
					(match peek(&state, 0) {
						class::NAME => global(state),
						class::STRUCT => structure(state),
						class::SEMICOLON => only_modifiers(state),
						class::END => missing_declaration(state),
						_ => stray_global(state),
					})
				})
		}
		_ => stray_global(state),
	})
}
pub fn global(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::NAME => {
			(match peek(&state, 1) {
				class::NAME => {
					(match peek(&state, 2) {
						class::L_PAREN => function(state),
						_ => variables(state),
					})
				}
				class::L_BRACKET => {
					(match peek(&state, 2) {
						class::NAME
						| class::LITERAL
						| class::DOT_NUMBER
						| class::INCREMENT
						| class::NEGATION
						| class::SIGN
						| class::OPERATOR
						| class::OPERATOR_EQUALS
						| class::L_PAREN
						| class::L_BRACKET
						| class::R_BRACKET
						| class::L_BRACE
						| class::COMMA
						| class::DOT
						| class::QUESTION
						| class::EQUALS => {
							function(state).or_else(|state| variables(state))
						}
						_ => variables(state),
					})
				}
				class::L_BRACE => interface_block(state),
				_ => variables(state),
			})
		}
		class::STRUCT => structure(state),
		class::SEMICOLON => only_modifiers(state),
		class::END => Err(state),
		_ => stray_global(state),
	})
}
pub fn directive(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::directive,
			|state| {
				state
					.match_char_by(|next| next == char::from(class::DIRECTIVE))
					.and_then(|state| {
						(match peek(&state, 0) {
							class::NAME => {
								(match peek(&state, 1) {
									class::COLON => {
										(match peek(&state, 2) {
											class::NAME => {
												state
													.sequence(|state| {
														state
															.match_char_by(|_| true)
															.and_then(|state| {
																state.match_char_by(|next| next == char::from(class::COLON))
															})
															.and_then(|state| {
																state.match_char_by(|next| next == char::from(class::NAME))
															})
													})
											}
											_ => Ok(state),
										})
									}
									_ => Ok(state),
								})
							}
							class::LITERAL => state.match_char_by(|_| true),
							_ => Ok(state),
						})
					})
			},
		)
}
pub fn only_modifiers(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::only_modifiers,
			|state| state.match_char_by(|next| next == char::from(class::SEMICOLON)),
		)
}
pub fn modifiers(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::modifiers,
			|state| {
				(match peek(&state, 0) {
					class::MODIFIER => state.match_char_by(|_| true),
					class::LAYOUT => layout(state),
					_ => Err(state),
				})
					.and_then(|state| {
						state
							.repeat(|state| {
								(match peek(&state, 0) {
									class::MODIFIER => state.match_char_by(|_| true),
									class::LAYOUT => layout(state),
									_ => Err(state),
								})
							})
					})
			},
		)
}
pub fn layout(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.match_char_by(|next| next == char::from(class::LAYOUT))
		.and_then(|state| {
			(match peek(&state, 0) {
				class::L_PAREN => {
					state
						.match_char_by(|_| true)
						.and_then(|state| qualifier(state))
						.and_then(|state| {
							state
								.repeat(|state| {
									(match peek(&state, 0) {
										class::COMMA => {
											state
												.match_char_by(|_| true)
												.and_then(|state| qualifier(state))
										}
										_ => Err(state),
									})
								})
						})
						.and_then(|state| close_layout(state))
				}
				_ => missing_open_paren(state),
			})
		})
}
pub fn qualifier(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::NAME => {
			state
				.match_char_by(|_| true)
				.and_then(|state| {
					(match peek(&state, 0) {
						class::EQUALS => {
							state
								.match_char_by(|_| true)
								.and_then(|state| {
									(match peek(&state, 0) {
										class::NAME | class::LITERAL => {
											state.match_char_by(|_| true)
										}
										_ => missing_integer(state),
									})
								})
						}
						_ => Ok(state),
					})
				})
		}
		_ => missing_name(state),
	})
}
pub fn type_name(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.match_char_by(|next| next == char::from(class::NAME))
		.and_then(|state| {
			state
				.repeat(|state| {
					(match peek(&state, 0) {
						class::L_BRACKET => brackets(state),
						_ => Err(state),
					})
				})
		})
}
pub fn brackets(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::brackets,
			|state| {
				state
					.match_char_by(|next| next == char::from(class::L_BRACKET))
					.and_then(|state| {
						(match peek(&state, 0) {
							class::L_PAREN => {
								group(state)
									.and_then(|state| operations(state))
									.and_then(|state| close_bracket(state))
							}
							class::R_BRACKET => state.match_char_by(|_| true),
							class::L_BRACE => {
								operand(state)
									.and_then(|state| operations(state))
									.and_then(|state| close_bracket(state))
							}
							class::NAME | class::LITERAL | class::DOT_NUMBER => {
								state
									.match_char_by(|_| true)
									.and_then(|state| operations(state))
									.and_then(|state| close_bracket(state))
							}
							class::INCREMENT | class::NEGATION | class::SIGN => {
								unary(state)
									.and_then(|state| operations(state))
									.and_then(|state| close_bracket(state))
							}
							_ => {
								missing_expression(state)
									.and_then(|state| operations(state))
									.and_then(|state| close_bracket(state))
							}
						})
					})
			},
		)
}
pub fn variables(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::variables,
			|state| {
				type_name(state)
					.and_then(|state| declarators(state))
					.and_then(|state| semicolon(state))
			},
		)
}
pub fn declarators(state: State<'_>) -> ParseResult<State<'_>> {
	declarator(state)
		.and_then(|state| {
			state
				.repeat(|state| {
					(match peek(&state, 0) {
						class::COMMA => {
							state
								.match_char_by(|_| true)
								.and_then(|state| declarator(state))
						}
						_ => Err(state),
					})
				})
		})
}
pub fn declarator(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::NAME => {
			state
				.match_char_by(|_| true)
				.and_then(|state| {
					state
						.repeat(|state| {
							(match peek(&state, 0) {
								class::L_BRACKET => brackets(state),
								_ => Err(state),
							})
						})
				})
				.and_then(|state| {
					(match peek(&state, 0) {
						class::EQUALS => {
							state
								.match_char_by(|_| true)
								.and_then(|state| initializer(state))
						}
						_ => Ok(state),
					})
				})
		}
		_ => missing_name(state),
	})
}
pub fn initializer(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::L_PAREN => {
			group(state)
				.and_then(|state| {
					state
						.repeat(|state| {
							(match peek(&state, 0) {
								class::DOT_NUMBER => number_swizzle(state),
								class::INCREMENT => postfix(state),
								class::L_PAREN => arguments(state),
								class::L_BRACKET => brackets(state),
								class::DOT => member(state),
								class::QUESTION => {
									conditional(state).and_then(|state| operand(state))
								}
								class::SIGN
								| class::OPERATOR
								| class::OPERATOR_EQUALS
								| class::EQUALS => {
									state
										.match_char_by(|_| true)
										.and_then(|state| operand(state))
								}
								_ => Err(state),
							})
						})
				})
		}
		class::L_BRACE => brace_initializer(state),
		class::NAME | class::LITERAL | class::DOT_NUMBER => {
			state
				.match_char_by(|_| true)
				.and_then(|state| {
					state
						.repeat(|state| {
							(match peek(&state, 0) {
								class::DOT_NUMBER => number_swizzle(state),
								class::INCREMENT => postfix(state),
								class::L_PAREN => arguments(state),
								class::L_BRACKET => brackets(state),
								class::DOT => member(state),
								class::QUESTION => {
									conditional(state).and_then(|state| operand(state))
								}
								class::SIGN
								| class::OPERATOR
								| class::OPERATOR_EQUALS
								| class::EQUALS => {
									state
										.match_char_by(|_| true)
										.and_then(|state| operand(state))
								}
								_ => Err(state),
							})
						})
				})
		}
		class::INCREMENT | class::NEGATION | class::SIGN => {
			unary(state)
				.and_then(|state| {
					state
						.repeat(|state| {
							(match peek(&state, 0) {
								class::DOT_NUMBER => number_swizzle(state),
								class::INCREMENT => postfix(state),
								class::L_PAREN => arguments(state),
								class::L_BRACKET => brackets(state),
								class::DOT => member(state),
								class::QUESTION => {
									conditional(state).and_then(|state| operand(state))
								}
								class::SIGN
								| class::OPERATOR
								| class::OPERATOR_EQUALS
								| class::EQUALS => {
									state
										.match_char_by(|_| true)
										.and_then(|state| operand(state))
								}
								_ => Err(state),
							})
						})
				})
		}
		_ => {
			missing_expression(state)
				.and_then(|state| {
					state
						.repeat(|state| {
							(match peek(&state, 0) {
								class::DOT_NUMBER => number_swizzle(state),
								class::INCREMENT => postfix(state),
								class::L_PAREN => arguments(state),
								class::L_BRACKET => brackets(state),
								class::DOT => member(state),
								class::QUESTION => {
									conditional(state).and_then(|state| operand(state))
								}
								class::SIGN
								| class::OPERATOR
								| class::OPERATOR_EQUALS
								| class::EQUALS => {
									state
										.match_char_by(|_| true)
										.and_then(|state| operand(state))
								}
								_ => Err(state),
							})
						})
				})
		}
	})
}
pub fn function(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::function,
			|state| {
				state
					.sequence(|state| {
						type_name(state)
							.and_then(|state| {
								state.match_char_by(|next| next == char::from(class::NAME))
							})
							.and_then(|state| parameters(state))
							.and_then(|state| {
								(match peek(&state, 0) {
									class::L_BRACE => block(state),
									class::SEMICOLON => state.match_char_by(|_| true),
									_ => missing_body(state),
								})
							})
					})
			},
		)
}
pub fn parameters(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.match_char_by(|next| next == char::from(class::L_PAREN))
		.and_then(|state| {
			(match peek(&state, 0) {
				class::R_PAREN => state.match_char_by(|_| true),
				_ => {
					parameter(state)
						.and_then(|state| {
							state
								.repeat(|state| {
									(match peek(&state, 0) {
										class::COMMA => {
											state
												.match_char_by(|_| true)
												.and_then(|state| parameter(state))
										}
										_ => Err(state),
									})
								})
						})
						.and_then(|state| close_header(state))
				}
			})
		})
}
pub fn parameter(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::parameter,
			|state| {
				(match peek(&state, 0) {
					class::MODIFIER | class::LAYOUT => modifiers(state),
					_ => Ok(state),
				})
					.and_then(|state| {
						(match peek(&state, 0) {
							class::NAME => {
								type_name(state)
									.and_then(|state| {
										(match peek(&state, 0) {
											class::NAME => state.match_char_by(|_| true),
											_ => Ok(state),
										})
									})
									.and_then(|state| {
										state
											.repeat(|state| {
												(match peek(&state, 0) {
													class::L_BRACKET => brackets(state),
													_ => Err(state),
												})
											})
									})
							}
							_ => missing_type(state),
						})
					})
			},
		)
}
pub fn structure(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::structure,
			|state| {
				state
					.match_char_by(|next| next == char::from(class::STRUCT))
					.and_then(|state| {
						(match peek(&state, 0) {
							class::NAME => state.match_char_by(|_| true),
							_ => missing_name(state),
						})
					})
					.and_then(|state| {
						(match peek(&state, 0) {
							class::L_BRACE => record(state),
							_ => missing_open_brace(state),
						})
					})
			},
		)
}
pub fn interface_block(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::interface_block,
			|state| {
				state
					.sequence(|state| {
						state
							.match_char_by(|next| next == char::from(class::NAME))
							.and_then(|state| record(state))
					})
			},
		)
}
pub fn record(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.match_char_by(|next| next == char::from(class::L_BRACE))
		.and_then(|state| {
			state
				.repeat(|state| {
					(match peek(&state, 0) {
						class::R_BRACE | class::END => Err(state),
						_ => field(state),
					})
				})
		})
		.and_then(|state| close_brace(state))
		.and_then(|state| {
			(match peek(&state, 0) {
				class::NAME => {
					(match peek(&state, 1) {
						class::NAME => Ok(state),
						_ => instances(state),
					})
				}
				_ => Ok(state),
			})
		})
		.and_then(|state| semicolon(state))
}
pub fn field(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.sequence(|state| {
			(match peek(&state, 0) {
				class::NAME => {
					(match peek(&state, 1) {
						class::NAME => {
							(match peek(&state, 2) {
								class::L_PAREN => {
									state.lookahead(false, |state| block_end(state))
								}
								_ => Ok(state),
							})
						}
						_ => Ok(state),
					})
				}
				class::R_BRACE => Err(state),
				_ => Ok(state),
			})
				.and_then(|state| {
					(match peek(&state, 0) {
						class::MODIFIER | class::LAYOUT => modifiers(state),
						_ => Ok(state),
					})
				})
				.and_then(|state| {
					(match peek(&state, 0) {
						class::NAME => variables(state),
						class::END => Err(state),
						_ => stray_field(state),
					})
				})
		})
}
pub fn instances(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::NAME => {
			(match peek(&state, 1) {
				class::NAME => Err(state),
				_ => Ok(state),
			})
		}
		_ => Err(state),
	})
		.and_then(|state| declarators(state))
}
pub fn block(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::block,
			|state| {
				state
					.match_char_by(|next| next == char::from(class::L_BRACE))
					.and_then(|state| {
						state
							.repeat(|state| {
								(match peek(&state, 0) {
									class::R_BRACE | class::END => Err(state),
									_ => statement(state),
								})
							})
					})
					.and_then(|state| close_brace(state))
			},
		)
}
pub fn statement(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::NAME => {
			(match peek(&state, 1) {
				class::NAME => {
					(match peek(&state, 2) {
						class::L_PAREN => {
							state.lookahead(false, |state| block_end(state))
						}
						_ => Ok(state),
					})
				}
				_ => Ok(state),
			})
		}
		class::R_BRACE => Err(state),
		_ => Ok(state),
	})
		.and_then(|state| {
			(match peek(&state, 0) {
				class::NAME => simple_statement(state),
				class::RETURN => return_statement(state),
				class::JUMP => jump_statement(state),
				class::STRUCT => local_struct(state),
				class::SEMICOLON => empty_statement(state),
				class::END => Err(state),
				class::MODIFIER | class::LAYOUT => local_variables(state),
				class::LITERAL
				| class::DOT_NUMBER
				| class::INCREMENT
				| class::NEGATION
				| class::SIGN
				| class::L_PAREN => expression_statement(state),
				class::IF
				| class::FOR
				| class::WHILE
				| class::DO
				| class::SWITCH
				| class::L_BRACE => {
					nested_statement(state).or_else(|state| stray_statement(state))
				}
				_ => stray_statement(state),
			})
		})
}
pub fn compound_statement(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::IF => if_statement(state),
		class::FOR => for_statement(state),
		class::WHILE => while_statement(state),
		class::DO => do_statement(state),
		class::SWITCH => switch_statement(state),
		class::L_BRACE => block(state),
		_ => Err(state),
	})
}
pub fn simple_statement(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::NAME => {
			(match peek(&state, 1) {
				class::NAME => local_variables(state),
				class::L_BRACKET => {
					(match peek(&state, 2) {
						class::NAME
						| class::LITERAL
						| class::DOT_NUMBER
						| class::INCREMENT
						| class::NEGATION
						| class::SIGN
						| class::OPERATOR
						| class::OPERATOR_EQUALS
						| class::L_PAREN
						| class::L_BRACKET
						| class::R_BRACKET
						| class::L_BRACE
						| class::COMMA
						| class::DOT
						| class::QUESTION
						| class::EQUALS => {
							local_variables(state)
								.or_else(|state| expression_statement(state))
						}
						_ => expression_statement(state),
					})
				}
				_ => expression_statement(state),
			})
		}
		class::SEMICOLON => empty_statement(state),
		class::MODIFIER | class::LAYOUT => local_variables(state),
		class::LITERAL
		| class::DOT_NUMBER
		| class::INCREMENT
		| class::NEGATION
		| class::SIGN
		| class::L_PAREN => expression_statement(state),
		_ => Err(state),
	})
}
pub fn local_variables(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::NAME => {
			(match peek(&state, 0) {
				class::NAME => {
					(match peek(&state, 1) {
						class::NAME => Ok(state),
						class::L_BRACKET => {
							(match peek(&state, 2) {
								class::NAME
								| class::LITERAL
								| class::DOT_NUMBER
								| class::INCREMENT
								| class::NEGATION
								| class::SIGN
								| class::OPERATOR
								| class::OPERATOR_EQUALS
								| class::L_PAREN
								| class::L_BRACKET
								| class::R_BRACKET
								| class::L_BRACE
								| class::COMMA
								| class::DOT
								| class::QUESTION
								| class::EQUALS => {
									state
										.lookahead(
											true,
											|state| {
												state
													.sequence(|state| {
														type_name(state)
															.and_then(|state| {
																state.match_char_by(|next| next == char::from(class::NAME))
															})
													})
											},
										)
								}
								_ => Err(state),
							})
						}
						_ => Err(state),
					})
				}
				_ => Err(state),
			})
				.and_then(|state| variables(state))
		}
		class::MODIFIER | class::LAYOUT => {
			modifiers(state)
				.and_then(|state| {
					(match peek(&state, 0) {
						class::NAME => variables(state),
						_ => missing_type(state),
					})
				})
		}
		_ => Err(state),
	})
}
pub fn expression_statement(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::expression_statement,
			|state| {
				unary(state)
					.and_then(|state| operations(state))
					.and_then(|state| semicolon(state))
			},
		)
}
pub fn empty_statement(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::empty_statement,
			|state| state.match_char_by(|next| next == char::from(class::SEMICOLON)),
		)
}
pub fn return_statement(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::return_statement,
			|state| {
				state
					.match_char_by(|next| next == char::from(class::RETURN))
					.and_then(|state| {
						(match peek(&state, 0) {
							class::R_BRACE | class::SEMICOLON => Ok(state),
							_ => {
								(match peek(&state, 0) {
									class::R_BRACE | class::SEMICOLON => Err(state),
									_ => Ok(state),
								})
									.and_then(|state| expression(state))
							}
						})
					})
					.and_then(|state| semicolon(state))
			},
		)
}
pub fn jump_statement(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::jump_statement,
			|state| {
				state
					.match_char_by(|next| next == char::from(class::JUMP))
					.and_then(|state| semicolon(state))
			},
		)
}
pub fn if_statement(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::if_statement,
			|state| {
				state
					.match_char_by(|next| next == char::from(class::IF))
					.and_then(|state| condition(state))
					.and_then(|state| body(state))
					.and_then(|state| {
						(match peek(&state, 0) {
							class::ELSE => {
								state.match_char_by(|_| true).and_then(|state| body(state))
							}
							_ => Ok(state),
						})
					})
			},
		)
}
pub fn while_statement(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::while_statement,
			|state| {
				state
					.match_char_by(|next| next == char::from(class::WHILE))
					.and_then(|state| condition(state))
					.and_then(|state| body(state))
			},
		)
}
pub fn do_statement(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::do_statement,
			|state| {
				state
					.match_char_by(|next| next == char::from(class::DO))
					.and_then(|state| body(state))
					.and_then(|state| {
						(match peek(&state, 0) {
							class::WHILE => {
								state
									.match_char_by(|_| true)
									.and_then(|state| condition(state))
									.and_then(|state| semicolon(state))
							}
							_ => missing_while(state),
						})
					})
			},
		)
}
pub fn for_statement(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::for_statement,
			|state| {
				state
					.match_char_by(|next| next == char::from(class::FOR))
					.and_then(|state| {
						(match peek(&state, 0) {
							class::L_PAREN => for_header(state),
							_ => missing_open_paren(state),
						})
					})
					.and_then(|state| body(state))
			},
		)
}
pub fn for_header(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.match_char_by(|next| next == char::from(class::L_PAREN))
		.and_then(|state| {
			(match peek(&state, 0) {
				class::NAME => simple_statement(state),
				class::SEMICOLON => empty_statement(state),
				class::MODIFIER | class::LAYOUT => local_variables(state),
				class::LITERAL
				| class::DOT_NUMBER
				| class::INCREMENT
				| class::NEGATION
				| class::SIGN
				| class::L_PAREN => expression_statement(state),
				_ => missing_expression(state),
			})
		})
		.and_then(|state| for_test(state))
		.and_then(|state| for_step(state))
}
pub fn for_test(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::L_PAREN => {
			group(state)
				.and_then(|state| operations(state))
				.and_then(|state| {
					(match peek(&state, 0) {
						class::SEMICOLON => state.match_char_by(|_| true),
						_ => missing_separator(state),
					})
				})
		}
		class::L_BRACE => {
			operand(state)
				.and_then(|state| operations(state))
				.and_then(|state| {
					(match peek(&state, 0) {
						class::SEMICOLON => state.match_char_by(|_| true),
						_ => missing_separator(state),
					})
				})
		}
		class::SEMICOLON => state.match_char_by(|_| true),
		class::NAME | class::LITERAL | class::DOT_NUMBER => {
			state
				.match_char_by(|_| true)
				.and_then(|state| operations(state))
				.and_then(|state| {
					(match peek(&state, 0) {
						class::SEMICOLON => state.match_char_by(|_| true),
						_ => missing_separator(state),
					})
				})
		}
		class::INCREMENT | class::NEGATION | class::SIGN => {
			unary(state)
				.and_then(|state| operations(state))
				.and_then(|state| {
					(match peek(&state, 0) {
						class::SEMICOLON => state.match_char_by(|_| true),
						_ => missing_separator(state),
					})
				})
		}
		_ => {
			missing_expression(state)
				.and_then(|state| operations(state))
				.and_then(|state| {
					(match peek(&state, 0) {
						class::SEMICOLON => state.match_char_by(|_| true),
						_ => missing_separator(state),
					})
				})
		}
	})
}
pub fn for_step(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::L_PAREN => {
			group(state)
				.and_then(|state| operations(state))
				.and_then(|state| close_header(state))
		}
		class::R_PAREN => state.match_char_by(|_| true),
		class::L_BRACE => {
			operand(state)
				.and_then(|state| operations(state))
				.and_then(|state| close_header(state))
		}
		class::NAME | class::LITERAL | class::DOT_NUMBER => {
			state
				.match_char_by(|_| true)
				.and_then(|state| operations(state))
				.and_then(|state| close_header(state))
		}
		class::INCREMENT | class::NEGATION | class::SIGN => {
			unary(state)
				.and_then(|state| operations(state))
				.and_then(|state| close_header(state))
		}
		_ => {
			missing_expression(state)
				.and_then(|state| operations(state))
				.and_then(|state| close_header(state))
		}
	})
}
pub fn condition(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::L_PAREN => {
			state
				.match_char_by(|_| true)
				.and_then(|state| expression(state))
				.and_then(|state| close_header(state))
		}
		_ => missing_open_paren(state),
	})
}
pub fn body(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::NAME => {
			(match peek(&state, 1) {
				class::NAME => {
					(match peek(&state, 2) {
						class::L_PAREN => {
							statement(state).or_else(|state| missing_statement(state))
						}
						_ => statement(state),
					})
				}
				_ => statement(state),
			})
		}
		class::L_BRACE => block(state),
		class::R_BRACE | class::END => missing_statement(state),
		_ => statement(state),
	})
}
pub fn switch_statement(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::switch_statement,
			|state| {
				state
					.match_char_by(|next| next == char::from(class::SWITCH))
					.and_then(|state| condition(state))
					.and_then(|state| {
						(match peek(&state, 0) {
							class::L_BRACE => cases(state),
							_ => missing_open_brace(state),
						})
					})
			},
		)
}
pub fn cases(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.match_char_by(|next| next == char::from(class::L_BRACE))
		.and_then(|state| {
			(match peek(&state, 0) {
				class::NAME => {
					(match peek(&state, 1) {
						class::NAME => {
							(match peek(&state, 2) {
								class::L_PAREN => {
									missing_case(state).or_else(|state| Ok(state))
								}
								_ => missing_case(state),
							})
						}
						_ => missing_case(state),
					})
				}
				class::CASE | class::DEFAULT | class::R_BRACE | class::END => Ok(state),
				_ => missing_case(state),
			})
		})
		.and_then(|state| {
			state
				.repeat(|state| {
					(match peek(&state, 0) {
						class::CASE | class::DEFAULT => case(state),
						_ => Err(state),
					})
				})
		})
		.and_then(|state| close_brace(state))
}
pub fn case(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::case,
			|state| {
				(match peek(&state, 0) {
					class::CASE => {
						state.match_char_by(|_| true).and_then(|state| expression(state))
					}
					class::DEFAULT => state.match_char_by(|_| true),
					_ => Err(state),
				})
					.and_then(|state| colon(state))
					.and_then(|state| {
						state
							.repeat(|state| {
								(match peek(&state, 0) {
									class::CASE
									| class::DEFAULT
									| class::R_BRACE
									| class::END => Err(state),
									_ => case_statement(state),
								})
							})
					})
			},
		)
}
pub fn case_statement(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::CASE | class::DEFAULT => Err(state),
		_ => Ok(state),
	})
		.and_then(|state| statement(state))
}
pub fn nested_statement(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::IF
		| class::FOR
		| class::WHILE
		| class::DO
		| class::SWITCH
		| class::L_BRACE => Ok(state),
		_ => Err(state),
	})
		.and_then(|state| {
			state
				.sequence(|state| {
					state
						.stack_match_peek_slice(
							50i32,
							Some(51i32),
							pest::MatchDir::BottomToTop,
						)
						.and_then(|state| too_deep(state))
				})
				.or_else(|state| {
					state
						.sequence(|state| {
							state
								.stack_push(|state| Ok(state))
								.and_then(|state| compound_statement(state))
								.and_then(|state| state.stack_drop())
						})
				})
		})
}
pub fn compound_start(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::IF
		| class::FOR
		| class::WHILE
		| class::DO
		| class::SWITCH
		| class::L_BRACE => state.match_char_by(|_| true),
		_ => Err(state),
	})
}
pub fn expression(state: State<'_>) -> ParseResult<State<'_>> {
	operand(state).and_then(|state| operations(state))
}
pub fn operations(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.repeat(|state| {
			(match peek(&state, 0) {
				class::DOT_NUMBER => number_swizzle(state),
				class::INCREMENT => postfix(state),
				class::L_PAREN => arguments(state),
				class::L_BRACKET => brackets(state),
				class::DOT => member(state),
				class::QUESTION => conditional(state).and_then(|state| operand(state)),
				class::SIGN
				| class::OPERATOR
				| class::OPERATOR_EQUALS
				| class::COMMA
				| class::EQUALS => {
					state.match_char_by(|_| true).and_then(|state| operand(state))
				}
				_ => Err(state),
			})
		})
}
pub fn operation(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::DOT_NUMBER => number_swizzle(state),
		class::INCREMENT => postfix(state),
		class::L_PAREN => arguments(state),
		class::L_BRACKET => brackets(state),
		class::DOT => member(state),
		class::QUESTION => conditional(state).and_then(|state| operand(state)),
		class::SIGN | class::OPERATOR | class::OPERATOR_EQUALS | class::EQUALS => {
			state.match_char_by(|_| true).and_then(|state| operand(state))
		}
		_ => Err(state),
	})
}
pub fn operand(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::L_PAREN => group(state),
		class::L_BRACE => {
			(match peek(&state, 1) {
				class::L_BRACE | class::R_BRACE | class::SEMICOLON | class::END => {
					missing_expression(state)
				}
				_ => {
					(match peek(&state, 2) {
						class::R_BRACE => braced_values(state),
						class::L_BRACE | class::SEMICOLON | class::END => {
							missing_expression(state)
						}
						_ => {
							braced_values(state)
								.or_else(|state| missing_expression(state))
						}
					})
				}
			})
		}
		class::NAME | class::LITERAL | class::DOT_NUMBER => state.match_char_by(|_| true),
		class::INCREMENT | class::NEGATION | class::SIGN => unary(state),
		_ => missing_expression(state),
	})
}
pub fn unary(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::L_PAREN => group(state),
		class::NAME | class::LITERAL | class::DOT_NUMBER => state.match_char_by(|_| true),
		class::INCREMENT | class::NEGATION | class::SIGN => {
			prefix(state)
				.and_then(|state| {
					state
						.repeat(|state| {
							(match peek(&state, 0) {
								class::INCREMENT | class::NEGATION | class::SIGN => {
									prefix(state)
								}
								_ => Err(state),
							})
						})
				})
				.and_then(|state| {
					(match peek(&state, 0) {
						class::L_PAREN => group(state),
						class::NAME | class::LITERAL | class::DOT_NUMBER => {
							state.match_char_by(|_| true)
						}
						_ => missing_expression(state),
					})
				})
		}
		_ => Err(state),
	})
}
pub fn term(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::L_PAREN => group(state),
		class::NAME | class::LITERAL | class::DOT_NUMBER => state.match_char_by(|_| true),
		_ => Err(state),
	})
}
pub fn group(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::group,
			|state| {
				state
					.match_char_by(|next| next == char::from(class::L_PAREN))
					.and_then(|state| expression(state))
					.and_then(|state| close_paren(state))
			},
		)
}
pub fn prefix(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::prefix,
			|state| {
				(match peek(&state, 0) {
					class::INCREMENT | class::NEGATION | class::SIGN => {
						state.match_char_by(|_| true)
					}
					_ => Err(state),
				})
			},
		)
}
pub fn suffix(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::DOT_NUMBER => number_swizzle(state),
		class::INCREMENT => postfix(state),
		class::L_PAREN => arguments(state),
		class::L_BRACKET => brackets(state),
		class::DOT => member(state),
		_ => Err(state),
	})
}
pub fn arguments(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::arguments,
			|state| {
				state
					.match_char_by(|next| next == char::from(class::L_PAREN))
					.and_then(|state| {
						(match peek(&state, 0) {
							class::L_PAREN => {
								group(state)
									.and_then(|state| operations(state))
									.and_then(|state| close_paren(state))
							}
							class::R_PAREN => state.match_char_by(|_| true),
							class::L_BRACE => {
								operand(state)
									.and_then(|state| operations(state))
									.and_then(|state| close_paren(state))
							}
							class::NAME | class::LITERAL | class::DOT_NUMBER => {
								state
									.match_char_by(|_| true)
									.and_then(|state| operations(state))
									.and_then(|state| close_paren(state))
							}
							class::INCREMENT | class::NEGATION | class::SIGN => {
								unary(state)
									.and_then(|state| operations(state))
									.and_then(|state| close_paren(state))
							}
							_ => {
								missing_expression(state)
									.and_then(|state| operations(state))
									.and_then(|state| close_paren(state))
							}
						})
					})
			},
		)
}
pub fn member(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::member,
			|state| {
				state
					.match_char_by(|next| next == char::from(class::DOT))
					.and_then(|state| {
						(match peek(&state, 0) {
							class::NAME => state.match_char_by(|_| true),
							_ => missing_name(state),
						})
					})
			},
		)
}
pub fn number_swizzle(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::number_swizzle,
			|state| state.match_char_by(|next| next == char::from(class::DOT_NUMBER)),
		)
}
pub fn postfix(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::postfix,
			|state| state.match_char_by(|next| next == char::from(class::INCREMENT)),
		)
}
pub fn infix(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::QUESTION => conditional(state),
		class::SIGN | class::OPERATOR | class::OPERATOR_EQUALS | class::EQUALS => {
			state.match_char_by(|_| true)
		}
		_ => Err(state),
	})
}
pub fn conditional(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::conditional,
			|state| {
				state
					.match_char_by(|next| next == char::from(class::QUESTION))
					.and_then(|state| expression(state))
					.and_then(|state| colon(state))
			},
		)
}
pub fn semicolon(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::SEMICOLON => state.match_char_by(|_| true),
		_ => missing_semicolon(state),
	})
}
pub fn colon(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::COLON => state.match_char_by(|_| true),
		_ => missing_colon(state),
	})
}
pub fn close_paren(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::R_PAREN => state.match_char_by(|_| true),
		_ => missing_close_paren(state),
	})
}
pub fn close_header(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::R_PAREN => state.match_char_by(|_| true),
		_ => unclosed_header(state),
	})
}
pub fn close_layout(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::R_PAREN => state.match_char_by(|_| true),
		_ => unclosed_layout(state),
	})
}
pub fn close_bracket(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::R_BRACKET => state.match_char_by(|_| true),
		_ => missing_close_bracket(state),
	})
}
pub fn close_brace(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::R_BRACE => state.match_char_by(|_| true),
		_ => missing_close_brace(state),
	})
}
pub fn block_end(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::NAME => function_start(state),
		class::R_BRACE => state.match_char_by(|_| true),
		_ => Err(state),
	})
}
pub fn function_start(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.sequence(|state| {
			state
				.match_char_by(|next| next == char::from(class::NAME))
				.and_then(|state| {
					state.match_char_by(|next| next == char::from(class::NAME))
				})
				.and_then(|state| {
					state.match_char_by(|next| next == char::from(class::L_PAREN))
				})
				.and_then(|state| {
					state
						.repeat(|state| {
							(match peek(&state, 0) {
								class::L_PAREN
								| class::R_PAREN
								| class::L_BRACE
								| class::R_BRACE
								| class::SEMICOLON
								| class::END => Err(state),
								_ => {
									(match peek(&state, 0) {
										class::L_PAREN
										| class::R_PAREN
										| class::L_BRACE
										| class::R_BRACE
										| class::SEMICOLON => Err(state),
										_ => Ok(state),
									})
										.and_then(|state| state.match_char_by(|_| true))
								}
							})
						})
				})
				.and_then(|state| {
					state.match_char_by(|next| next == char::from(class::R_PAREN))
				})
				.and_then(|state| {
					state.match_char_by(|next| next == char::from(class::L_BRACE))
				})
		})
}
pub fn skipped(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.repeat(|state| {
			(match peek(&state, 0) {
				class::NAME
				| class::LITERAL
				| class::DOT_NUMBER
				| class::INCREMENT
				| class::NEGATION
				| class::SIGN
				| class::OPERATOR
				| class::OPERATOR_EQUALS
				| class::L_PAREN
				| class::R_PAREN
				| class::L_BRACKET
				| class::R_BRACKET
				| class::COLON
				| class::COMMA
				| class::DOT
				| class::QUESTION
				| class::EQUALS => {
					(match peek(&state, 0) {
						class::NAME => {
							(match peek(&state, 1) {
								class::NAME => Err(state),
								_ => Ok(state),
							})
						}
						class::LITERAL
						| class::DOT_NUMBER
						| class::INCREMENT
						| class::NEGATION
						| class::SIGN
						| class::OPERATOR
						| class::OPERATOR_EQUALS
						| class::L_PAREN
						| class::R_PAREN
						| class::L_BRACKET
						| class::R_BRACKET
						| class::COLON
						| class::COMMA
						| class::DOT
						| class::QUESTION
						| class::EQUALS
						| class::END => Ok(state),
						_ => Err(state),
					})
						.and_then(|state| state.match_char_by(|_| true))
				}
				_ => Err(state),
			})
		})
}
pub fn boundary(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::L_BRACE | class::R_BRACE | class::SEMICOLON => {
			state.match_char_by(|_| true)
		}
		_ => Err(state),
	})
}
pub fn keyword(state: State<'_>) -> ParseResult<State<'_>> {
	(match peek(&state, 0) {
		class::IF
		| class::ELSE
		| class::FOR
		| class::WHILE
		| class::DO
		| class::SWITCH
		| class::CASE
		| class::DEFAULT
		| class::RETURN
		| class::JUMP
		| class::STRUCT => state.match_char_by(|_| true),
		_ => Err(state),
	})
}
pub fn missing_declaration(state: State<'_>) -> ParseResult<State<'_>> {
	state.rule(Rule::missing_declaration, |state| Ok(state))
}
pub fn missing_expression(state: State<'_>) -> ParseResult<State<'_>> {
	state.rule(Rule::missing_expression, |state| Ok(state))
}
pub fn missing_statement(state: State<'_>) -> ParseResult<State<'_>> {
	state.rule(Rule::missing_statement, |state| Ok(state))
}
pub fn missing_name(state: State<'_>) -> ParseResult<State<'_>> {
	state.rule(Rule::missing_name, |state| Ok(state))
}
pub fn missing_type(state: State<'_>) -> ParseResult<State<'_>> {
	state.rule(Rule::missing_type, |state| Ok(state))
}
pub fn missing_integer(state: State<'_>) -> ParseResult<State<'_>> {
	state.rule(Rule::missing_integer, |state| Ok(state))
}
pub fn missing_separator(state: State<'_>) -> ParseResult<State<'_>> {
	state.rule(Rule::missing_separator, |state| Ok(state))
}
pub fn missing_colon(state: State<'_>) -> ParseResult<State<'_>> {
	state.rule(Rule::missing_colon, |state| Ok(state))
}
pub fn missing_while(state: State<'_>) -> ParseResult<State<'_>> {
	state.rule(Rule::missing_while, |state| Ok(state))
}
pub fn missing_close_paren(state: State<'_>) -> ParseResult<State<'_>> {
	state.rule(Rule::missing_close_paren, |state| Ok(state))
}
pub fn missing_close_bracket(state: State<'_>) -> ParseResult<State<'_>> {
	state.rule(Rule::missing_close_bracket, |state| Ok(state))
}
pub fn missing_close_brace(state: State<'_>) -> ParseResult<State<'_>> {
	state.rule(Rule::missing_close_brace, |state| Ok(state))
}
pub fn missing_semicolon(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::missing_semicolon,
			|state| {
				skipped(state)
					.and_then(|state| {
						(match peek(&state, 0) {
							class::SEMICOLON => state.match_char_by(|_| true),
							_ => Ok(state),
						})
					})
			},
		)
}
pub fn missing_open_paren(state: State<'_>) -> ParseResult<State<'_>> {
	state.rule(Rule::missing_open_paren, |state| skipped(state))
}
pub fn missing_open_brace(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::missing_open_brace,
			|state| {
				skipped(state)
					.and_then(|state| {
						(match peek(&state, 0) {
							class::SEMICOLON => state.match_char_by(|_| true),
							_ => Ok(state),
						})
					})
			},
		)
}
pub fn missing_body(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::missing_body,
			|state| {
				skipped(state)
					.and_then(|state| {
						(match peek(&state, 0) {
							class::L_BRACE => block(state),
							class::SEMICOLON => state.match_char_by(|_| true),
							_ => Ok(state),
						})
					})
			},
		)
}
pub fn missing_case(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::missing_case,
			|state| {
				case_statement(state)
					.and_then(|state| {
						state
							.repeat(|state| {
								(match peek(&state, 0) {
									class::CASE
									| class::DEFAULT
									| class::R_BRACE
									| class::END => Err(state),
									_ => case_statement(state),
								})
							})
					})
			},
		)
}
pub fn unclosed_header(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::unclosed_header,
			|state| {
				state
					.repeat(|state| {
						(match peek(&state, 0) {
							class::IF
							| class::ELSE
							| class::FOR
							| class::WHILE
							| class::DO
							| class::SWITCH
							| class::CASE
							| class::DEFAULT
							| class::RETURN
							| class::JUMP
							| class::STRUCT
							| class::L_BRACE
							| class::R_BRACE
							| class::SEMICOLON
							| class::END => Err(state),
							_ => {
								(match peek(&state, 0) {
									class::IF
									| class::ELSE
									| class::FOR
									| class::WHILE
									| class::DO
									| class::SWITCH
									| class::CASE
									| class::DEFAULT
									| class::RETURN
									| class::JUMP
									| class::STRUCT
									| class::L_BRACE
									| class::R_BRACE
									| class::SEMICOLON => Err(state),
									_ => Ok(state),
								})
									.and_then(|state| state.match_char_by(|_| true))
							}
						})
					})
			},
		)
}
pub fn unclosed_layout(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::unclosed_layout,
			|state| {
				state
					.repeat(|state| {
						(match peek(&state, 0) {
							class::R_PAREN
							| class::L_BRACE
							| class::R_BRACE
							| class::SEMICOLON
							| class::END => Err(state),
							_ => {
								(match peek(&state, 0) {
									class::R_PAREN
									| class::L_BRACE
									| class::R_BRACE
									| class::SEMICOLON => Err(state),
									_ => Ok(state),
								})
									.and_then(|state| state.match_char_by(|_| true))
							}
						})
					})
					.and_then(|state| {
						(match peek(&state, 0) {
							class::R_PAREN => state.match_char_by(|_| true),
							_ => Ok(state),
						})
					})
			},
		)
}
pub fn brace_initializer(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::brace_initializer,
			|state| {
				state
					.match_char_by(|next| next == char::from(class::L_BRACE))
					.and_then(|state| {
						state
							.repeat(|state| {
								(match peek(&state, 0) {
									class::SEMICOLON | class::END => Err(state),
									_ => {
										(match peek(&state, 0) {
											class::SEMICOLON => Err(state),
											_ => Ok(state),
										})
											.and_then(|state| state.match_char_by(|_| true))
									}
								})
							})
					})
			},
		)
}
pub fn braced_values(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::braced_values,
			|state| {
				state
					.sequence(|state| {
						state
							.match_char_by(|next| next == char::from(class::L_BRACE))
							.and_then(|state| {
								(match peek(&state, 0) {
									class::L_BRACE | class::R_BRACE | class::SEMICOLON => {
										Err(state)
									}
									_ => Ok(state),
								})
							})
							.and_then(|state| state.match_char_by(|_| true))
							.and_then(|state| {
								state
									.repeat(|state| {
										(match peek(&state, 0) {
											class::L_BRACE
											| class::R_BRACE
											| class::SEMICOLON
											| class::END => Err(state),
											_ => {
												(match peek(&state, 0) {
													class::L_BRACE | class::R_BRACE | class::SEMICOLON => {
														Err(state)
													}
													_ => Ok(state),
												})
													.and_then(|state| state.match_char_by(|_| true))
											}
										})
									})
							})
							.and_then(|state| {
								state
									.match_char_by(|next| next == char::from(class::R_BRACE))
							})
					})
			},
		)
}
pub fn local_struct(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::local_struct,
			|state| {
				state
					.match_char_by(|next| next == char::from(class::STRUCT))
					.and_then(|state| skipped(state))
					.and_then(|state| {
						(match peek(&state, 0) {
							class::L_BRACE => {
								state
									.match_char_by(|_| true)
									.and_then(|state| {
										state
											.repeat(|state| {
												(match peek(&state, 0) {
													class::R_BRACE | class::END => Err(state),
													_ => {
														(match peek(&state, 0) {
															class::R_BRACE => Err(state),
															_ => Ok(state),
														})
															.and_then(|state| state.match_char_by(|_| true))
													}
												})
											})
									})
									.and_then(|state| {
										(match peek(&state, 0) {
											class::R_BRACE => state.match_char_by(|_| true),
											_ => Ok(state),
										})
									})
									.and_then(|state| skipped(state))
							}
							_ => Ok(state),
						})
					})
					.and_then(|state| {
						(match peek(&state, 0) {
							class::SEMICOLON => state.match_char_by(|_| true),
							_ => Ok(state),
						})
					})
			},
		)
}
pub fn stray_statement(state: State<'_>) -> ParseResult<State<'_>> {
	state.rule(Rule::stray_statement, |state| stray(state))
}
pub fn stray_field(state: State<'_>) -> ParseResult<State<'_>> {
	state.rule(Rule::stray_field, |state| stray(state))
}
pub fn stray_global(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::stray_global,
			|state| {
				(match peek(&state, 0) {
					class::L_BRACE => block(state),
					class::END => Err(state),
					_ => stray(state),
				})
			},
		)
}
pub fn too_deep(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.rule(
			Rule::too_deep,
			|state| {
				state
					.match_char_by(|_| true)
					.and_then(|state| {
						state
							.repeat(|state| {
								(match peek(&state, 0) {
									class::END => Err(state),
									_ => state.match_char_by(|_| true),
								})
							})
					})
			},
		)
}
pub fn stray(state: State<'_>) -> ParseResult<State<'_>> {
	state
		.match_char_by(|_| true)
		.and_then(|state| skipped(state))
		.and_then(|state| {
			(match peek(&state, 0) {
				class::SEMICOLON => state.match_char_by(|_| true),
				_ => Ok(state),
			})
		})
}
