// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface INft {
    function safeTransferFrom(address from, address to, uint256 id) external;
    function transferFrom(address from, address to, uint256 id) external;
}

abstract contract Custodian {
    INft internal nft;
    mapping(uint256 => address) internal lodger;

    function lodge(uint256 id) external {
        lodger[id] = msg.sender;
        nft.transferFrom(msg.sender, address(this), id);
    }
}

// The token has left, so asking for it again reverts.
contract Cloakroom is Custodian {
    function retrieve(uint256 id) external {
        require(lodger[id] == msg.sender);
        nft.safeTransferFrom(address(this), msg.sender, id);
        delete lodger[id];
    }
}

contract Pawnbroker is Custodian {
    mapping(uint256 => uint256) public advanced;

    function advance(uint256 id, uint256 amount) external {
        require(lodger[id] == msg.sender && advanced[id] + amount <= 5 ether);
        advanced[id] += amount;
        payable(msg.sender).transfer(amount);
    }

    function retrieve(uint256 id) external payable {
        require(lodger[id] == msg.sender && msg.value == advanced[id]);
        nft.safeTransferFrom(address(this), msg.sender, id); // want reentrancy
        advanced[id] = 0;
        delete lodger[id];
    }

    function retrieveSettled(uint256 id) external payable {
        require(lodger[id] == msg.sender && msg.value == advanced[id]);
        advanced[id] = 0;
        delete lodger[id];
        nft.safeTransferFrom(address(this), msg.sender, id);
    }
}

contract Auctioneer is Custodian {
    mapping(uint256 => mapping(address => uint256)) public bids;

    function bid(uint256 id) external payable {
        bids[id][msg.sender] += msg.value;
    }

    function retract(uint256 id, uint256 amount) external {
        bids[id][msg.sender] -= amount;
        payable(msg.sender).transfer(amount);
    }

    function collect(uint256 id) external {
        require(bids[id][msg.sender] >= 1 ether);
        nft.safeTransferFrom(address(this), msg.sender, id); // want reentrancy
        bids[id][msg.sender] = 0;
    }
}

contract Rollovers is Custodian {
    mapping(uint256 => uint256) public drawn;

    function draw(uint256 id, uint256 amount) external {
        require(lodger[id] == msg.sender && drawn[id] + amount <= 5 ether);
        drawn[id] += amount;
        payable(msg.sender).transfer(amount);
    }

    function replace(uint256 leaving, uint256 staying, address to) external {
        require(lodger[leaving] == msg.sender && lodger[staying] == msg.sender && drawn[staying] == 0);
        drawn[staying] = drawn[leaving];
        nft.safeTransferFrom(address(this), to, leaving); // want reentrancy
        drawn[leaving] = 0;
        lodger[leaving] = address(0);
    }
}
