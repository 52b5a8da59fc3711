// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IHolder {
    function accept(uint256 id) external;
}

// An admin names who may claim, but does not vouch for their code.
contract Prizes {
    address private immutable judge = msg.sender;
    mapping(uint256 => address) private winner;
    mapping(uint256 => bool) private collected;
    mapping(address => uint256) private score;

    function award(uint256 id, address to) external {
        require(msg.sender == judge);
        winner[id] = to;
    }

    function collect(uint256 id) external {
        require(winner[id] == msg.sender);
        (bool ok, ) = msg.sender.call(abi.encodeCall(IHolder.accept, (id))); // want reentrancy
        require(ok);
        delete winner[id];
        score[msg.sender] += 10;
    }

    function collectEther(uint256 id) external {
        require(winner[id] == msg.sender);
        (bool ok, ) = msg.sender.call{value: 1 ether}(""); // want reentrancy
        require(ok);
        delete winner[id];
    }

    function collectFlagged(uint256 id) external {
        require(winner[id] == msg.sender && !collected[id]);
        (bool ok, ) = msg.sender.call{value: 1 ether}(""); // want reentrancy
        require(ok);
        collected[id] = true;
    }

    function collectInOrder(uint256 id) external {
        require(winner[id] == msg.sender);
        delete winner[id];
        score[msg.sender] += 10;
        IHolder(msg.sender).accept(id);
    }
}
