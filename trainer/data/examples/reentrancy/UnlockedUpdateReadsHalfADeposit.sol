// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IReceiver {
    function onERC721Received(address operator, address from, uint256 id, bytes calldata data) external returns (bytes4);
}

abstract contract Positions {
    IERC20 internal token;
    uint256 internal booked;
    uint256 internal units;
    uint256 internal index;
    uint256 internal lastId;
    mapping(uint256 => address) internal holder;
    mapping(uint256 => uint256) internal size;
    bool private entered;

    modifier alone() {
        require(!entered);
        entered = true;
        _;
        entered = false;
    }

    function _safeMint(address to, uint256 amount) internal {
        holder[++lastId] = to;
        size[lastId] = amount;
        IReceiver(to).onERC721Received(msg.sender, address(0), lastId, "");
    }
}

contract SkimmedPositions is Positions {
    function open(uint256 amount, address to) external alone {
        token.transferFrom(msg.sender, address(this), amount);
        _safeMint(to, amount); // want reentrancy
        booked += amount;
    }

    function close(uint256 id, uint256 amount) external alone {
        require(holder[id] == msg.sender);
        size[id] -= amount;
        booked -= amount;
        _safeMint(msg.sender, 0); // want reentrancy
        token.transfer(msg.sender, amount);
    }

    function openBooked(uint256 amount, address to) external alone {
        token.transferFrom(msg.sender, address(this), amount);
        booked += amount;
        _safeMint(to, amount);
    }

    function skim(address to) external {
        token.transfer(to, token.balanceOf(address(this)) - booked);
    }
}

contract RebasedPositions is Positions {
    function open(uint256 amount, address to) external alone {
        token.transferFrom(msg.sender, address(this), amount);
        _safeMint(to, amount); // want reentrancy
        units += amount;
    }

    function openInEther(address to) external payable alone {
        _safeMint(to, msg.value); // want reentrancy
        booked += msg.value;
    }

    function rebase() external {
        index = (token.balanceOf(address(this)) * 1e18) / units;
    }

    function rebaseEther() external {
        index = (address(this).balance * 1e18) / booked;
    }
}
