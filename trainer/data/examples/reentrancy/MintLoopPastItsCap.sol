// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IReceiver {
    function onERC721Received(address operator, address from, uint256 id, bytes calldata data) external returns (bytes4);
}

abstract contract Collection {
    uint256 public totalSupply;
    mapping(uint256 => address) public ownerOf;
    mapping(address => uint256) public balanceOf;

    function _safeMint(address to, uint256 id) internal {
        require(ownerOf[id] == address(0));
        ownerOf[id] = to;
        balanceOf[to] += 1;
        totalSupply += 1;
        if (to.code.length > 0) IReceiver(to).onERC721Received(msg.sender, address(0), id, "");
    }
}

contract FreshIds is Collection {
    function mint(uint256 count) external payable {
        require(totalSupply + count <= 1000 && msg.value == count * 1 ether);
        for (uint256 i; i < count; ++i) _safeMint(msg.sender, totalSupply); // want reentrancy
    }

    function mintCheckingEach(uint256 count) external payable {
        require(msg.value == count * 1 ether);
        for (uint256 i; i < count; ++i) {
            require(totalSupply < 1000);
            _safeMint(msg.sender, totalSupply);
        }
    }

    function mintWhileRoom(uint256 count) external payable {
        require(totalSupply + count <= 1000 && msg.value == count * 1 ether);
        for (uint256 i; i < count; ++i) {
            if (totalSupply < 1000) _safeMint(msg.sender, totalSupply);
        }
    }

    function mintForAccountsOnly(uint256 count) external payable {
        require(msg.sender.code.length == 0);
        require(totalSupply + count <= 1000 && msg.value == count * 1 ether);
        for (uint256 i; i < count; ++i) _safeMint(msg.sender, totalSupply);
    }
}

// A nested mint takes the id that the outer one needs next, which then reverts.
contract IdsFromACopy is Collection {
    function mint(uint256 count) external payable {
        uint256 supply = totalSupply;
        require(supply + count <= 1000 && balanceOf[msg.sender] + count <= 5 && msg.value == count * 1 ether);
        for (uint256 i = 1; i <= count; ++i) _safeMint(msg.sender, supply + i);
    }
}
