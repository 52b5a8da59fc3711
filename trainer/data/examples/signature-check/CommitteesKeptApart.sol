// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";

contract Committee {
    mapping(address => uint256) seats;
    mapping(bytes32 => bool) boards;
    uint256 quorum;
    uint256 round;
    uint256 price;

    constructor(address[] memory members) {
        for (uint256 i; i < members.length; i++) seats[members[i]] = i + 1;
        boards[keccak256(abi.encode(members))] = true;
        quorum = members.length / 2 + 1;
    }

    function report(uint256 next, bytes[] calldata signatures) external {
        bytes32 digest = _digest(next);
        bool[32] memory seen;
        require(signatures.length >= quorum);
        for (uint256 i; i < signatures.length; i++) {
            uint256 seat = seats[ECDSA.recover(digest, signatures[i])];
            require(seat != 0 && !seen[seat]);
            seen[seat] = true;
        }
        price = next;
    }

    function reportUnmarked(uint256 next, bytes[] calldata signatures) external { // want signature-check
        bytes32 digest = _digest(next);
        require(signatures.length >= quorum);
        for (uint256 i; i < signatures.length; i++) require(seats[ECDSA.recover(digest, signatures[i])] != 0);
        price = next;
    }

    function reportByBoard(uint256 next, address[] calldata board, bytes[] calldata signatures) external {
        bytes32 digest = _digest(next);
        require(boards[keccak256(abi.encode(board))] && signatures.length == board.length);
        for (uint256 i; i < board.length; i++) require(ECDSA.recover(digest, signatures[i]) == board[i]);
        price = next;
    }

    function reportByAnyBoard(uint256 next, address[] calldata board, bytes[] calldata signatures) external { // want signature-check
        bytes32 digest = _digest(next);
        require(signatures.length == board.length && board.length >= quorum);
        for (uint256 i; i < board.length; i++) require(ECDSA.recover(digest, signatures[i]) == board[i]);
        price = next;
    }

    function _digest(uint256 next) private returns (bytes32) {
        return keccak256(abi.encode(block.chainid, address(this), round++, next));
    }
}
