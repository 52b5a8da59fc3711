// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IReceiver {
    function onERC721Received(address operator, address from, uint256 id, bytes calldata data) external returns (bytes4);
}

interface ITickets {
    function issue(address to) external returns (uint256);
    function issueQuietly(address to) external returns (uint256);
    function price(address buyer) external returns (uint256);
}

contract Tickets is ITickets {
    address public immutable office = msg.sender;
    uint256 public issued;
    mapping(uint256 => address) public ownerOf;

    function issue(address to) external returns (uint256 id) {
        id = issueQuietly(to);
        if (to.code.length > 0) IReceiver(to).onERC721Received(msg.sender, address(0), id, "");
    }

    function issueQuietly(address to) public returns (uint256 id) {
        require(msg.sender == office);
        id = ++issued;
        ownerOf[id] = to;
    }

    function price(address) external returns (uint256) {
        return 1 ether + issued;
    }
}

contract BoxOffice {
    ITickets public immutable tickets = new Tickets();
    mapping(address => bool) public welcomed;
    mapping(address => uint256) public bought;
    uint256 public sold;

    function welcome() external {
        require(!welcomed[msg.sender]);
        tickets.issue(msg.sender); // want reentrancy
        welcomed[msg.sender] = true;
    }

    function buy(address to) external payable {
        require(msg.value == 1 ether && sold < 500);
        tickets.issue(to); // want reentrancy
        sold += 1;
    }

    function buyQuietly() external payable {
        require(msg.value == 1 ether && bought[msg.sender] < 3);
        tickets.issueQuietly(msg.sender); // want reentrancy note
        bought[msg.sender] += 1;
    }

    function buyCounted() external payable {
        require(msg.value == 1 ether && bought[msg.sender] < 3);
        bought[msg.sender] += 1;
        tickets.issue(msg.sender);
    }
}
